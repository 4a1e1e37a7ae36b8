import type { ReactNode } from 'react';
import type { Graph, GraphNode } from '../../shared/replies';
import { useAddTerm } from '../dataset/filter-context';
import { caseNoun, type Selection } from '../dataset/selection';
import { activityTerm, activityTest } from '../dataset/terms';
import { formatCount, formatShare, plural, shortHex } from '../format';
import { Field } from '../ui/Field';
import { SidePanel } from '../ui/SidePanel';
import { DurationFields } from '../values/DurationFields';
import { Hex } from '../values/Hex';
import { nodeLabels } from './node-labels';

const LISTED = 6;

interface Props {
  selection: Selection;
  graph: Graph;
  node: GraphNode;
  onSelect: (target: { type: string } | undefined) => void;
}

export function NodeDetails({ selection, graph, node, onSelect }: Props): ReactNode {
  const addTerm = useAddTerm();
  const labelOf = nodeLabels(graph.nodes);
  const share = (cases: number) =>
    `${plural(cases, caseNoun(selection))} (${formatShare(cases, graph.cases)})`;
  const action = (title: string, term: string, leavesNothing = false) => (
    <button className="button" disabled={leavesNothing} onClick={() => addTerm(term)}>
      {title}
    </button>
  );

  function neighbours(title: string, own: 'from' | 'to', other: 'from' | 'to'): ReactNode {
    const edges = graph.edges.filter((edge) => edge[own] === node.type);
    if (edges.length === 0) return null;
    return (
      <table className="tally neighbours">
        <caption>
          {title} {edges.length > LISTED && `(top ${LISTED} of ${formatCount(edges.length)})`}
        </caption>
        <tbody>
          {edges.slice(0, LISTED).map((edge) => (
            <tr key={edge[other]}>
              <th scope="row">
                <button className="link" onClick={() => onSelect({ type: edge[other] })}>
                  {labelOf(edge[other])}
                </button>
              </th>
              <td>{formatCount(edge.count)}</td>
              <td className="muted">{formatShare(edge.count, node.count)}</td>
            </tr>
          ))}
        </tbody>
      </table>
    );
  }

  return (
    <SidePanel label="Activity details" title={labelOf(node.type)} onClose={() => onSelect(undefined)}>
      <dl className="fields">
        {node.type !== node.label && (
          <Field name="Id">
            <Hex value={node.type} what="activity id">
              {shortHex(node.type)}
            </Hex>
          </Field>
        )}
        <Field name="Events">{formatCount(node.count)}</Field>
        {node.cases !== undefined && <Field name="In">{share(node.cases)}</Field>}
        <Field name="First in">{share(node.starts)}</Field>
        <Field name="Last in">{share(node.ends)}</Field>
      </dl>
      <div className="actions">
        {selection.dataset.keepsEvents && (
          <>
            {action('Cases with it', activityTest('with', node.type))}
            {action('Cases without it', `-${activityTest('with', node.type)}`, node.cases === graph.cases)}
            {action('Cases starting here', activityTest('starts', node.type), node.starts === 0)}
            {action('Cases ending here', activityTest('ends', node.type), node.ends === 0)}
          </>
        )}
        {action('Only these events', activityTerm(node.type))}
        {action('Remove this activity', `-${activityTerm(node.type)}`)}
      </div>
      {graph.timing === 'waiting' && <DurationFields title="Working time" durations={node} />}
      {neighbours('Comes after', 'to', 'from')}
      {neighbours('Followed by', 'from', 'to')}
    </SidePanel>
  );
}

import type { ReactNode } from 'react';
import { termText } from '../../shared/query/filter';
import type { Graph, GraphNode } from '../../shared/replies';
import { useAddTerm } from '../dataset/filter-context';
import { formatCount, formatShare, plural, shortHex } from '../format';
import { Field } from '../ui/Field';
import { SidePanel } from '../ui/SidePanel';
import { Hex } from '../values/Hex';
import { nodeLabels } from './node-labels';

const LISTED = 6;

interface Props {
  graph: Graph;
  node: GraphNode;
  onSelect: (type: string | undefined) => void;
}

export function NodeDetails({ graph, node, onSelect }: Props): ReactNode {
  const addTerm = useAddTerm();
  const labelOf = nodeLabels(graph.nodes);
  const term = termText('type', node.type);

  function neighbours(title: string, own: 'from' | 'to', other: 'from' | 'to'): ReactNode {
    const edges = graph.edges.filter((edge) => edge[own] === node.type);
    if (edges.length === 0) return null;
    return (
      <table className="tally">
        <caption>
          {title} {edges.length > LISTED && `(top ${LISTED} of ${formatCount(edges.length)})`}
        </caption>
        <tbody>
          {edges.slice(0, LISTED).map((edge) => (
            <tr key={edge[other]}>
              <th scope="row">
                <button className="link" onClick={() => onSelect(edge[other])}>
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
    <SidePanel label="Type details" title={labelOf(node.type)} onClose={() => onSelect(undefined)}>
      <dl className="fields">
        <Field name="Type">
          <Hex value={node.type} what="type">
            {shortHex(node.type)}
          </Hex>
        </Field>
        <Field name="Events">{formatCount(node.count)}</Field>
        <Field name="First in">{plural(node.starts, 'transaction')}</Field>
        <Field name="Last in">{plural(node.ends, 'transaction')}</Field>
      </dl>
      <div className="row">
        <button className="button" onClick={() => addTerm(term)}>
          Only this type
        </button>
        <button className="button" onClick={() => addTerm(`-${term}`)}>
          Exclude this type
        </button>
      </div>
      {neighbours('Comes after', 'to', 'from')}
      {neighbours('Followed by', 'from', 'to')}
    </SidePanel>
  );
}

import { useState, type ReactNode } from 'react';
import { isRelation, type MapNode } from '../../shared/map';
import { MAX_PAGE } from '../../shared/params';
import { useSelected } from '../api/use-reply';
import { useAddTerm } from '../dataset/filter-context';
import { caseNoun, type Selection } from '../dataset/selection';
import { activityTerm, activityTest } from '../dataset/terms';
import { formatCount, formatShare, plural, shortHex } from '../format';
import { Answer } from '../ui/Answer';
import { Field } from '../ui/Field';
import { SidePanel } from '../ui/SidePanel';
import { DurationFields } from '../values/DurationFields';
import { Hex } from '../values/Hex';
import { BothSides } from './BothSides';
import { sidesOf } from './comparison';
import type { DetailsProps } from './Details';
import { nodeLabels } from './node-labels';

const LISTED = 6;

export function NodeDetails({
  selection,
  comparison,
  type,
  onSelect,
}: DetailsProps & { type: string }): ReactNode {
  const addTerm = useAddTerm();
  const [now, against] = sidesOf(selection, comparison);
  const reply = useSelected('relations', now, { from: type, against, limit: LISTED });
  const node = reply.data?.nodes.find((each) => each.type === type);
  const action = (title: string, term: string, leavesNothing = false) => (
    <button className="button" disabled={leavesNothing && !comparison} onClick={() => addTerm(term)}>
      {title}
    </button>
  );

  return (
    <SidePanel label="Activity details" title={node?.label ?? type} onClose={() => onSelect(undefined)}>
      <Answer query={reply}>
        {({ cases, timing }) => {
          if (!node)
            return !reply.isPlaceholderData && <p className="muted">It is not among the selected events.</p>;
          const share = (some: number) =>
            `${plural(some, caseNoun(selection))} (${formatShare(some, cases)})`;
          const lists = { selection: now, against, node, onSelect };
          return (
            <>
              {node.before ? (
                <BothSides item={node} isTimed={timing === 'waiting'} />
              ) : (
                <dl className="fields">
                  {type !== node.label && (
                    <Field name="Id">
                      <Hex value={type} what="activity id">
                        {shortHex(type)}
                      </Hex>
                    </Field>
                  )}
                  <Field name="Events">{formatCount(node.count)}</Field>
                  {node.cases !== undefined && <Field name="In">{share(node.cases)}</Field>}
                  <Field name="First in">{share(node.starts)}</Field>
                  <Field name="Last in">{share(node.ends)}</Field>
                </dl>
              )}
              <div className="actions">
                {selection.dataset.keepsEvents && (
                  <>
                    {action('Cases with it', activityTest('with', type))}
                    {action('Cases without it', `-${activityTest('with', type)}`, node.cases === cases)}
                    {action('Cases starting here', activityTest('starts', type), node.starts === 0)}
                    {action('Cases ending here', activityTest('ends', type), node.ends === 0)}
                  </>
                )}
                {action('Only these events', activityTerm(type))}
                {action('Remove this activity', `-${activityTerm(type)}`)}
              </div>
              {timing === 'waiting' && !node.before && (
                <DurationFields title="Working time" durations={node} />
              )}
              <Neighbours key={`to ${type}`} {...lists} title="Comes after" own="to" />
              <Neighbours key={`from ${type}`} {...lists} title="Followed by" own="from" />
            </>
          );
        }}
      </Answer>
    </SidePanel>
  );
}

interface NeighboursProps extends Pick<DetailsProps, 'onSelect'> {
  selection: Selection;
  against: string | undefined;
  node: MapNode;
  title: string;
  own: 'from' | 'to';
}

function Neighbours({ selection, against, node, title, own, onSelect }: NeighboursProps): ReactNode {
  const [limit, setLimit] = useState(LISTED);
  const { data } = useSelected('relations', selection, { [own]: node.type, against, limit });
  if (!data?.links.length) return null;
  const labelOf = nodeLabels(data.nodes);
  const other = own === 'from' ? 'to' : 'from';
  return (
    <table className="tally neighbours">
      <caption>
        {title}{' '}
        {data.matching > limit && (
          <button className="link" onClick={() => setLimit(MAX_PAGE)}>
            (show all {formatCount(data.matching)})
          </button>
        )}
      </caption>
      <tbody>
        {data.links.filter(isRelation).map(({ from, to, count, before }) => (
          <tr key={{ from, to }[other]}>
            <th scope="row">
              <button className="link" onClick={() => onSelect({ type: { from, to }[other] })}>
                {labelOf({ from, to }[other])}
              </button>
            </th>
            <td>
              <button className="link" title="Details of this path" onClick={() => onSelect({ from, to })}>
                {before && `${formatCount(before.count)} to `}
                {formatCount(count)}
              </button>
            </td>
            {!before && <td className="muted">{formatShare(count, node.count)}</td>}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

import type { ReactNode } from 'react';
import { useSelected } from '../api/use-reply';
import { caseNoun, type Selection } from '../dataset/selection';
import { timelineOf } from '../days/timeline';
import { formatCount, formatShare, plural } from '../format';
import { datasetUrl, go } from '../routes';
import { Answer } from '../ui/Answer';
import { Field } from '../ui/Field';
import { SidePanel } from '../ui/SidePanel';
import { SmallBars } from '../ui/SmallBars';
import { DurationFields } from '../values/DurationFields';
import { nodeLabels } from './node-labels';
import { alternativesTo, type Relation } from './use-map-choice';

const EDGE_TIMES = { between: 'Time between events', waiting: 'Waiting time' };

interface Props {
  selection: Selection;
  relation: Relation;
  onClose: () => void;
}

/** Its figures are those from before the click, so they stay while the filter switches between alternatives. */
export function EdgeDetails({ selection, relation, onClose }: Props): ReactNode {
  const { dataset, perspective } = selection;
  const { from, to } = relation;
  const before = { ...selection, query: relation.before.query };
  const reply = useSelected('dfg', before, dataset.keepsEvents ? { durations: true } : {});
  const labelOf = reply.data ? nodeLabels(reply.data.nodes) : () => '…';

  return (
    <SidePanel label="Path details" title={`${labelOf(from)} → ${labelOf(to)}`} onClose={onClose}>
      <Answer query={reply}>
        {(graph) => {
          const edge = graph.edges.find((one) => one.from === from && one.to === to);
          if (!edge) return <p className="muted">This path no longer occurs.</p>;
          return (
            <>
              {dataset.keepsEvents && (
                <div className="actions" role="group" aria-label="Cases to show">
                  {alternativesTo(relation).map(([title, query]) => (
                    <button
                      key={title}
                      className="button"
                      aria-pressed={query === selection.query}
                      onClick={() => go(datasetUrl(dataset.name, 'graph', query, perspective))}
                    >
                      {title}
                    </button>
                  ))}
                </div>
              )}
              <dl className="fields">
                <Field name="Occurs">{plural(edge.count, 'time')}</Field>
                {edge.cases !== undefined && (
                  <Field name="In">
                    {formatCount(edge.cases)} of {plural(graph.cases, caseNoun(selection))} (
                    {formatShare(edge.cases, graph.cases)})
                  </Field>
                )}
              </dl>
              {graph.timing !== 'none' && (
                <DurationFields title={EDGE_TIMES[graph.timing]} durations={edge} />
              )}
              <RelationDays selection={before} from={from} to={to} />
            </>
          );
        }}
      </Answer>
    </SidePanel>
  );
}

function RelationDays({
  selection,
  from,
  to,
}: {
  selection: Selection;
  from: string;
  to: string;
}): ReactNode {
  return (
    <Answer query={useSelected('relationDays', selection, { from, to })}>
      {({ days }) => {
        const { unit, slots } = timelineOf(
          days.map(({ day, relations }) => ({ day, events: relations[0]?.count ?? 0, types: {} })),
        );
        const bars = slots.map(({ name, cut, events }) => ({ name, tick: cut ? '⋯' : name, count: events }));
        return (
          bars.length > 0 && <SmallBars title={`Per ${unit}, by its later event`} noun="time" bars={bars} />
        );
      }}
    </Answer>
  );
}

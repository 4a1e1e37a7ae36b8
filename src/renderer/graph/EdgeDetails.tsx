import { lazy, Suspense, type ReactNode } from 'react';
import { useSelected } from '../api/use-reply';
import { useFilter } from '../dataset/filter-context';
import { caseNoun } from '../dataset/selection';
import { formatCount, formatShare, plural } from '../format';
import { urlWith } from '../routes';
import { Answer } from '../ui/Answer';
import { Field } from '../ui/Field';
import { SidePanel } from '../ui/SidePanel';
import { DurationFields } from '../values/DurationFields';
import { BothSides } from './BothSides';
import { sidesOf } from './comparison';
import type { DetailsProps } from './Details';
import { takesTime } from './measures';
import { relationNames } from './node-labels';
import { alternativesTo, type ChosenRelation } from './use-map-choice';

// The chart library is five times the size of the map's own code.
const RelationChart = lazy(async () => ({ default: (await import('../days/RelationChart')).RelationChart }));

const EDGE_TIMES = { between: 'Time between events', waiting: 'Waiting time' };

/** Its figures are those from before any of its buttons, so they stay while the filter switches between them. */
export function EdgeDetails({
  selection,
  comparison,
  relation,
  onSelect,
}: DetailsProps & { relation: ChosenRelation }): ReactNode {
  const filter = useFilter();
  const { name: dataset, keepsEvents } = selection.dataset;
  const { from, to, within } = relation;
  const [now, against] = sidesOf(within, comparison);
  const isTimed = takesTime(selection);
  const reply = useSelected('relations', now, { from, to, against, durations: keepsEvents && isTimed });
  const overTime = useSelected('timeline', within, { relation: { from, to } });
  const name = reply.data && !reply.isPlaceholderData ? relationNames(reply.data.nodes)(relation) : '…';
  const alternatives = alternativesTo(relation);

  return (
    <SidePanel label="Path details" title={name} onClose={() => onSelect(undefined)}>
      {keepsEvents && (
        <div className="actions" role="group" aria-label="Cases to show">
          {alternatives.map(([title, query]) => (
            <button
              key={title}
              className="button"
              aria-pressed={query === selection.query}
              onClick={() => filter.set(query)}
            >
              {title}
            </button>
          ))}
        </div>
      )}
      <Answer query={reply}>
        {({ links, cases, timing }) => {
          const edge = links.at(0);
          if (!edge) return <p className="muted">This path no longer occurs.</p>;
          if (edge.before) return <BothSides item={edge} isTimed={isTimed} />;
          return (
            <>
              <dl className="fields">
                <Field name="Occurs">{plural(edge.count, 'time')}</Field>
                {edge.cases !== undefined && (
                  <Field name="In">
                    {formatCount(edge.cases)} of {plural(cases, caseNoun(selection))} (
                    {formatShare(edge.cases, cases)})
                  </Field>
                )}
              </dl>
              {timing !== 'none' && <DurationFields title={EDGE_TIMES[timing]} durations={edge} />}
            </>
          );
        }}
      </Answer>
      {keepsEvents && isTimed && (
        <a href={urlWith({ q: alternatives[0][1] }, `#/${dataset}/cases`)}>Slowest cases with this path</a>
      )}
      <Answer query={overTime}>
        {(timeline) =>
          timeline.slots.length > 0 && (
            <section className="small-bars">
              <small>Per {timeline.unit}, by its later event</small>
              <Suspense>
                <RelationChart timeline={timeline} name={name} />
              </Suspense>
            </section>
          )
        }
      </Answer>
    </SidePanel>
  );
}

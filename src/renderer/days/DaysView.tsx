import { TrendingUp, ZoomOut } from 'lucide-react';
import { useMemo, useState, type ReactNode } from 'react';
import { TIME_UNITS, type Timeline } from '../../shared/charts';
import { useSelected } from '../api/use-reply';
import { useFilter } from '../dataset/filter-context';
import { NoEvents } from '../dataset/NoEvents';
import type { Selection } from '../dataset/selection';
import { plural } from '../format';
import { relationIn, relationNames } from '../graph/node-labels';
import { useViewParam } from '../routes';
import { Answer } from '../ui/Answer';
import { Select } from '../ui/Select';
import { Empty } from '../ui/State';
import { PeriodChanges } from './PeriodChanges';
import { biggestJump, periodIn, termOver } from './periods';
import { RelationChart } from './RelationChart';
import { RelationSelect } from './RelationSelect';
import { colourRanks, seriesOf, type Series } from './series';
import { SeriesTable } from './SeriesTable';
import { TimeChart } from './TimeChart';
import { TopValues } from './TopValues';
import './days.css';

const AUTOMATIC = 'automatic';

export default function DaysView(selection: Selection): ReactNode {
  const filter = useFilter();
  const [unitName, setUnit] = useViewParam('unit');
  const [relationKey, setRelation] = useViewParam('rel');
  const unit = TIME_UNITS.find((each) => each === unitName);
  const relation = relationIn(relationKey);
  const reply = useSelected('timeline', selection, { unit, relation });
  const ends = useSelected('relations', selection, { ...relation, limit: 1 }, !!relation);
  const relationName = relation ? relationNames(ends.data?.nodes ?? [])(relation) : '';
  const series = useSeries(reply.data);
  const period = periodIn(selection);
  const jump = reply.data && !relation ? biggestJump(reply.data.slots) : undefined;
  const units = TIME_UNITS.filter((each) => each === unit || reply.data?.units.includes(each));

  function chart(timeline: Timeline & { partial: boolean }): ReactNode {
    if (timeline.slots.length > 0) {
      if (relation) return <RelationChart timeline={timeline} name={relationName} />;
      const title = `Events per ${timeline.unit} by type`;
      return <TimeChart timeline={timeline} series={series} title={title} noun="event" />;
    }
    if (timeline.undated > 0) {
      return (
        <Empty title={`${plural(timeline.undated, relation ? 'step' : 'event')} without a date`}>
          Import their blocks into this dataset to give them times.
        </Empty>
      );
    }
    if (relation) return <Empty title="This relation does not occur among the selected events" />;
    return <NoEvents {...selection} partial={timeline.partial} />;
  }

  return (
    <>
      <div className="toolbar chart-tools">
        <RelationSelect
          selection={selection}
          relation={relation}
          name={relationName}
          onChange={setRelation}
        />
        <Select
          inline
          label="Per"
          value={unit ?? AUTOMATIC}
          options={[
            [AUTOMATIC, unit || !reply.data ? AUTOMATIC : `${reply.data.unit} (${AUTOMATIC})`],
            ...units,
          ]}
          onChange={(next) => setUnit(next === AUTOMATIC ? undefined : next)}
        />
        <div className="row tight end">
          {jump && (
            <button className="button" onClick={() => filter.replace('time', termOver(jump, jump))}>
              <TrendingUp /> Explain the jump: {jump.name}
            </button>
          )}
          {period && (
            <button className="button" onClick={() => filter.replace('time', '')}>
              <ZoomOut /> All time
            </button>
          )}
        </div>
      </div>
      <div className="days">
        <Answer query={reply}>{chart}</Answer>
        <aside className="breakdown" aria-label="Breakdown">
          {period && !relation && <PeriodChanges {...selection} period={period} />}
          {!relation && series.length > 0 && (
            <section aria-label="Types">
              <h2>Types</h2>
              <SeriesTable series={series} field={selection.perspective.activity ? 'activity' : 'type'} />
            </section>
          )}
          <TopValues {...selection} waits={reply.isPending || reply.isPlaceholderData} />
        </aside>
      </div>
      {reply.data && reply.data.slots.length > 0 && (
        <Note timeline={reply.data} zone={selection.dataset.zone} />
      )}
    </>
  );
}

function useSeries(timeline: Timeline | undefined): Series[] {
  const types = timeline?.series.map(({ value }) => value) ?? [];
  const [ranks, setRanks] = useState(() => colourRanks(types, new Map()));
  if (types.some((type) => !ranks.has(type))) setRanks(colourRanks(types, ranks));
  return useMemo(() => (timeline ? seriesOf(timeline, ranks) : []), [timeline, ranks]);
}

function Note({ timeline: { unit, slots, undated }, zone }: { timeline: Timeline; zone: string }): ReactNode {
  const cuts = slots.filter(({ cut }) => cut);
  return (
    <p className="view-note">
      {undated > 0 && <strong>Not drawn: {plural(undated, 'event')} without a date. </strong>}
      One bar per {unit}, in {zone}. Click or drag to filter, and see what changed.
      {cuts.length === 1 && ` The axis skips the time ${cuts[0].name}.`}
      {cuts.length > 1 && ` The axis skips ${cuts.length} long stretches without selected events.`}
      {slots.some(({ gap }) => gap) && (
        <span className="gap-key">
          <span className="swatch" />
          Not fully covered
        </span>
      )}
    </p>
  );
}

import { useMemo, type ReactNode } from 'react';
import type { Replies } from '../../shared/replies';
import { useSelected } from '../api/use-reply';
import { NoEvents } from '../dataset/NoEvents';
import type { Selection } from '../dataset/selection';
import { plural } from '../format';
import { Answer } from '../ui/Answer';
import { Empty } from '../ui/State';
import { DayChart } from './DayChart';
import { seriesOf } from './series';
import { SeriesTable } from './SeriesTable';
import { timelineOf } from './timeline';
import './days.css';

export default function DaysView(selection: Selection): ReactNode {
  return (
    <Answer query={useSelected('days', selection)}>
      {(reply) => {
        if (reply.days.length > 0) return <Days reply={reply} selection={selection} />;
        if (reply.undated === 0) return <NoEvents {...selection} partial={reply.partial} />;
        return (
          <Empty title={`${plural(reply.undated, 'event')} without a date`}>
            Import their blocks into this dataset to give them times.
          </Empty>
        );
      }}
    </Answer>
  );
}

function Days({ reply, selection }: { reply: Replies['days']; selection: Selection }): ReactNode {
  const { unit, slots } = useMemo(() => timelineOf(reply.days), [reply]);
  const series = useMemo(() => seriesOf(reply), [reply]);
  const cuts = slots.filter(({ cut }) => cut);
  return (
    <>
      <div className="days">
        <DayChart slots={slots} series={series} title={`Events per ${unit} by type`} />
        <section className="legend" aria-label="Types">
          <SeriesTable series={series} field={selection.perspective.activity ? 'activity' : 'type'} />
        </section>
      </div>
      <p className="view-note">
        {reply.undated > 0 && <strong>Not drawn: {plural(reply.undated, 'event')} without a date. </strong>}
        One bar per {unit}, in {selection.dataset.zone}. Click a bar to filter to its {unit}.
        {cuts.length === 1 && ` The axis skips ${cuts[0].name}, which has no stored events.`}
        {cuts.length > 1 && ` The axis skips ${cuts.length} long stretches without stored events.`}
      </p>
    </>
  );
}

import type { ReactNode } from 'react';
import type { Replies } from '../../shared/replies';
import { useAddTerm } from '../dataset/filter-context';
import { durationText } from '../dataset/terms';
import { formatDuration } from '../time';
import { SmallBars } from '../ui/SmallBars';
import { DurationFields } from '../values/DurationFields';

export function CaseDurations({
  durations,
  histogram,
}: Pick<Replies['cases'], 'durations' | 'histogram'>): ReactNode {
  const addTerm = useAddTerm();
  const bars = histogram.map(({ fromSeconds, toSeconds, cases }) => ({
    name: `${formatDuration(fromSeconds)} to ${formatDuration(toSeconds)}`,
    tick: formatDuration(fromSeconds),
    count: cases,
  }));
  const widths = new Set(histogram.map(({ fromSeconds, toSeconds }) => toSeconds - fromSeconds));

  function filterTo(index: number): void {
    const { fromSeconds, toSeconds, cases } = histogram[index];
    // A bar leaves its upper end to the next one, and the last has no next.
    const below = index < histogram.length - 1 ? ` case.duration:<${durationText(toSeconds)}` : '';
    if (cases > 0) addTerm(`case.duration:>=${durationText(fromSeconds)}${below}`);
  }

  return (
    <aside className="side-panel case-durations" aria-label="Case durations">
      <DurationFields title="Case duration" durations={durations} />
      <SmallBars
        title={`Cases by duration${widths.size > 1 ? ', in widening steps' : ''}. Click a bar to filter.`}
        noun="case"
        bars={bars}
        onPick={filterTo}
      />
    </aside>
  );
}

import type { CSSProperties, ReactNode } from 'react';
import type { Slot } from '../../shared/charts';
import { useFilter } from '../dataset/filter-context';
import { plural, sum } from '../format';
import { termOver } from './periods';
import type { Series } from './series';
import { SeriesTable } from './SeriesTable';
import { useBrush } from './use-brush';

interface Props {
  slots: Slot[];
  series: Series[];
  noun: string;
  inset: CSSProperties;
}

/** Lies over the bars: says what they hold, and turns those that are picked into the filter's time. */
export function TimeBrush({ slots, series, noun, inset }: Props): ReactNode {
  const filter = useFilter();
  const tallest = slots.reduce((best, { count }, at) => (count > slots[best].count ? at : best), 0);
  const { at, range, handlers } = useBrush(slots.length, tallest, ([first, last]) =>
    filter.replace('time', termOver(slots[first], slots[last])),
  );
  const [first, last] = range ?? [tallest, tallest];
  const picked = slots.slice(first, last + 1);
  const name = first === last ? slots[first].name : `${slots[first].name} to ${slots[last].name}`;
  const total = plural(
    sum(picked, ({ count }) => count),
    noun,
  );
  const hasGap = picked.some(({ gap }) => gap);
  const percent = (place: number) => `${(100 * place) / slots.length}%`;
  const cursor = at ?? tallest;
  const beside =
    cursor < slots.length / 2 ? { left: percent(cursor + 1) } : { right: percent(slots.length - cursor) };
  const present = series
    .map((one) => ({ ...one, total: sum(picked, one.countIn) }))
    .filter((one) => one.total > 0);

  return (
    <div className="time-brush" style={inset}>
      <div
        role="slider"
        tabIndex={0}
        aria-label="Time"
        aria-description="Arrows move, Shift with them selects a range, and Enter filters to it."
        aria-valuemin={0}
        aria-valuemax={slots.length - 1}
        aria-valuenow={cursor}
        aria-valuetext={`${name}: ${total}${hasGap ? ', and some may be missing' : ''}`}
        {...handlers}
      />
      {range && (
        <>
          <div className="picked" style={{ left: percent(first), width: percent(picked.length) }} />
          <div className="chart-tooltip" style={beside}>
            <strong>{name}</strong> <span className="muted">{total}</span>
            {hasGap && <p className="gap-warning">Not fully covered: events may be missing.</p>}
            {series.length > 1 && <SeriesTable series={present} />}
          </div>
        </>
      )}
    </div>
  );
}

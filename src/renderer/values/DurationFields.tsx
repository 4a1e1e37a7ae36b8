import type { ReactNode } from 'react';
import type { Durations } from '../../shared/replies';
import { formatDuration } from '../time';

export const DURATION_NAMES: Record<keyof Durations, string> = {
  meanSeconds: 'Mean',
  medianSeconds: 'Median',
  minSeconds: 'Minimum',
  maxSeconds: 'Maximum',
  totalSeconds: 'Total',
};
export const DURATION_KEYS = Object.keys(DURATION_NAMES) as (keyof Durations)[];

export function DurationFields({
  title,
  durations,
}: {
  title: string;
  durations: Partial<Durations>;
}): ReactNode {
  return (
    <section aria-label={title}>
      <small>{title}</small>
      <dl className="figures">
        {DURATION_KEYS.filter((key) => durations[key] !== undefined).map((key) => (
          <div key={key}>
            <dt>{DURATION_NAMES[key]}</dt>
            <dd>{formatDuration(durations[key])}</dd>
          </div>
        ))}
      </dl>
    </section>
  );
}

import type { ReactNode } from 'react';
import type { DatasetSummary } from '../../shared/replies';
import { formatDay } from '../time';

export function DaySpan({ dataset: { firstTime, lastTime, zone } }: { dataset: DatasetSummary }): ReactNode {
  if (firstTime === null || lastTime === null) return <span className="muted">no events</span>;
  return (
    <span className="nowrap">
      {formatDay(firstTime, zone)} – {formatDay(lastTime, zone)}
    </span>
  );
}

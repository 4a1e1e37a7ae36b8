import type { ReactNode } from 'react';
import type { DatasetSummary } from '../../shared/replies';
import { formatDay } from '../time';

export function DaySpan({ dataset: { firstTime, lastTime, zone } }: { dataset: DatasetSummary }): ReactNode {
  if (firstTime === null || lastTime === null) return <span className="muted">no events</span>;
  const days = new Set([firstTime, lastTime].map((time) => formatDay(time, zone)));
  return <span className="nowrap">{[...days].join(' – ')}</span>;
}

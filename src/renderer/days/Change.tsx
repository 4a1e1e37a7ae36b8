import type { ReactNode } from 'react';
import './days.css';

export type Trend = 'grew' | 'shrank' | 'same';

export function trendOf(change: number): Trend {
  return change > 0 ? 'grew' : change < 0 ? 'shrank' : 'same';
}

/** A shape says what the colour does. */
export const TREND_SIGNS: Record<Trend, string> = { grew: '▲', shrank: '▼', same: '=' };

export function Change({ trend, children }: { trend: Trend; children: ReactNode }): ReactNode {
  return (
    <span className="change" data-trend={trend}>
      {children}
    </span>
  );
}

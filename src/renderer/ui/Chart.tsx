import type { ReactNode } from 'react';
import './chart.css';

/** Makes a responsive recharts chart fill its `Chart`. */
export const CHART_STYLE = {
  position: 'absolute',
  inset: 0,
  width: '100%',
  height: '100%',
  cursor: 'inherit',
} as const;

export function Chart({
  title,
  minHeight,
  children,
}: {
  title: string;
  minHeight?: number;
  children: ReactNode;
}): ReactNode {
  return (
    <figure className="chart" aria-label={title} style={{ minHeight }}>
      {children}
    </figure>
  );
}

import type { ReactNode } from 'react';
import type { BarProps } from 'recharts';
import './chart.css';

/** Makes a responsive recharts chart fill its `Chart`. */
export const CHART_STYLE = {
  position: 'absolute',
  inset: 0,
  width: '100%',
  height: '100%',
  cursor: 'inherit',
} as const;

/** For a `Bar` whose rows have a `rank`. A bar's whole lane takes the click, however short the bar. */
export function pickable(
  onPick: (rank: number) => void,
): Pick<BarProps, 'background' | 'cursor' | 'onClick'> {
  return {
    background: { fill: 'transparent', cursor: 'pointer' },
    cursor: 'pointer',
    onClick: ({ payload }) => onPick((payload as { rank: number }).rank),
  };
}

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

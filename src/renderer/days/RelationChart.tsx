import { useMemo, type ReactNode } from 'react';
import type { Timeline } from '../../shared/charts';
import { colourOf } from './series';
import { TimeChart } from './TimeChart';

/** How often one relation occurs over time. */
export function RelationChart({ timeline, name }: { timeline: Timeline; name: string }): ReactNode {
  const series = useMemo(
    () => [{ label: name, colour: colourOf(0), total: 0, countIn: ({ count }: { count: number }) => count }],
    [name],
  );
  return <TimeChart timeline={timeline} series={series} title={`${name} per ${timeline.unit}`} noun="time" />;
}

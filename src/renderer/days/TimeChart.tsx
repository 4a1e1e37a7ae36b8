import { memo, useId, type ReactNode } from 'react';
import { CartesianGrid, ComposedChart, Line, usePlotArea, useYAxisScale, XAxis, YAxis } from 'recharts';
import type { Slot, Timeline } from '../../shared/charts';
import { formatCompact } from '../format';
import { Chart, CHART_STYLE } from '../ui/Chart';
import type { Series } from './series';
import { TimeBrush } from './TimeBrush';
import './days.css';

/** Around the bars, in pixels. */
const INSET = { top: 14, right: 34, bottom: 26, left: 52 };
const WIDEST_BAR = 96;

interface Props {
  timeline: Timeline;
  series: Series[];
  title: string;
  /** What is counted, in the singular. */
  noun: string;
}

export function TimeChart({ timeline, series, title, noun }: Props): ReactNode {
  return (
    <Chart title={title}>
      <Plot timeline={timeline} series={series} />
      <TimeBrush slots={timeline.slots} series={series} noun={noun} inset={INSET} />
    </Chart>
  );
}

function tickOf({ slots, unit }: Timeline, place: number): string {
  const { name = '', cut } = slots.at(Math.floor(place)) ?? {};
  const shared = (length: number) => slots[0].name.slice(0, length) === slots.at(-1)!.name.slice(0, length);
  if (cut) return '⋯';
  if (unit !== 'minute' && unit !== 'hour') return name;
  // The day, or the year, is left out where all bars have the same.
  return name.slice([11, 5].find(shared) ?? 0, 16);
}

const Plot = memo(function Plot({ timeline, series }: Pick<Props, 'timeline' | 'series'>): ReactNode {
  const { slots } = timeline;
  const step = Math.ceil(slots.length / 48);
  return (
    <ComposedChart
      responsive
      accessibilityLayer={false}
      style={CHART_STYLE}
      data={[0, Math.max(...slots.map(({ count }) => count))].map((count) => ({ place: 0, count }))}
      margin={{ top: INSET.top, right: INSET.right, bottom: 0, left: 0 }}
    >
      <CartesianGrid vertical={false} />
      <XAxis
        type="number"
        dataKey="place"
        domain={[0, slots.length]}
        ticks={[...slots.keys()].filter((at) => at % step === 0).map((at) => at + 0.5)}
        height={INSET.bottom}
        interval="equidistantPreserveStart"
        minTickGap={20}
        tickFormatter={(place: number) => tickOf(timeline, place)}
      />
      <YAxis
        niceTicks="snap125"
        tickCount={6}
        interval="equidistantPreserveStart"
        width={INSET.left}
        allowDecimals={false}
        axisLine={false}
        tickLine={false}
        tickFormatter={formatCompact}
      />
      {/* It draws nothing, and gives the axis its height. */}
      <Line dataKey="count" stroke="none" dot={false} activeDot={false} isAnimationActive={false} />
      <Layers slots={slots} series={series} />
    </ComposedChart>
  );
});

/** One path a series: a component for each of a thousand bars would take longer than the query. */
function Layers({ slots, series }: { slots: Slot[]; series: Series[] }): ReactNode {
  const [area, scale, hatch] = [usePlotArea(), useYAxisScale(), useId()];
  if (!area || !scale) return null;
  const pitch = area.width / slots.length;
  const width = Math.min(WIDEST_BAR, pitch < 3 ? pitch : pitch * 0.86);
  const centreOf = (at: number) => area.x + (at + 0.5) * pitch;
  const box = (at: number, top: number, bottom: number, wide: number) =>
    `M${(centreOf(at) - wide / 2).toFixed(2)} ${top.toFixed(1)}h${wide.toFixed(2)}V${bottom.toFixed(1)}h${(-wide).toFixed(2)}z`;
  const pathOver = (shape: (slot: Slot, at: number) => string | false | undefined) =>
    slots.map((slot, at) => shape(slot, at) || '').join('');

  const floor = area.y + area.height;
  const stacked = slots.map(() => 0);
  // A bar too low to see would pass for a quiet day.
  const heightAt = (at: number, count: number) =>
    floor - (count / slots[at].count) * Math.max(2, floor - (scale(slots[at].count) ?? floor));
  const layers = series.map(({ countIn }) =>
    pathOver((slot, at) => {
      const below = stacked[at];
      stacked[at] += countIn(slot);
      return stacked[at] > below && box(at, heightAt(at, stacked[at]), heightAt(at, below), width);
    }),
  );
  return (
    <g>
      <pattern id={hatch} width={7} height={7} patternUnits="userSpaceOnUse" patternTransform="rotate(45)">
        <rect className="hatch" width={2} height={7} />
      </pattern>
      <path
        className="gaps"
        fill={`url(#${hatch})`}
        d={pathOver(({ gap }, at) => gap && box(at, area.y, floor, pitch))}
      />
      <path className="cuts" d={pathOver(({ cut }, at) => cut && `M${centreOf(at)} ${area.y}V${floor}`)} />
      {series.map(({ type, colour }, rank) => (
        <path key={`${rank} ${type}`} className="layer" fill={colour} d={layers[rank]} />
      ))}
    </g>
  );
}

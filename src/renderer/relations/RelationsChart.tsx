import type { ReactNode } from 'react';
import { Bar, BarChart, CartesianGrid, LabelList, Tooltip, XAxis, YAxis } from 'recharts';
import type { MapNode } from '../../shared/map';
import { useAddTerm } from '../dataset/filter-context';
import { orderTest } from '../dataset/terms';
import { clip, formatCompact, formatCount, formatShare, plural } from '../format';
import { nodeLabels, type Relation } from '../graph/node-labels';
import { pressable } from '../graph/pressable';
import { Chart, CHART_STYLE, pickable } from '../ui/Chart';

const LINE_HEIGHT = 14;
const BAR_GAP = 8;
const LINE_LENGTH = 60;
const CHARACTER_WIDTH = 7;

interface Props {
  nodes: MapNode[];
  edges: (Relation & { count: number })[];
  /** The sum of all relations' counts, shown or not. */
  steps: number;
  /** A click on a bar filters the cases. */
  filters: boolean;
}

export function RelationsChart({ nodes, edges, steps, filters }: Props): ReactNode {
  const addTerm = useAddTerm();
  const labelOf = nodeLabels(nodes);
  const pick = (rank: number) => addTerm(orderTest('follows', edges[rank].from, edges[rank].to));
  const bars = edges.map(({ from, to, count }, rank) => ({
    rank,
    count,
    name: `${labelOf(from)} → ${labelOf(to)}`,
    lines: linesOf(labelOf(from), labelOf(to)),
  }));
  const longestName = Math.max(...bars.flatMap(({ lines }) => lines.map((line) => line.length)));
  const pitch = BAR_GAP + LINE_HEIGHT * Math.max(...bars.map(({ lines }) => lines.length));

  return (
    <Chart title="Top relations" minHeight={(bars.length + 2) * pitch}>
      <BarChart
        responsive
        accessibilityLayer={false}
        style={CHART_STYLE}
        layout="vertical"
        data={bars}
        margin={{ top: 4, right: 64, bottom: 8, left: 8 }}
        maxBarSize={28}
      >
        <CartesianGrid horizontal={false} />
        <XAxis
          type="number"
          orientation="top"
          allowDecimals={false}
          axisLine={false}
          tickLine={false}
          tickFormatter={formatCompact}
        />
        <YAxis
          type="category"
          dataKey="rank"
          width={longestName * CHARACTER_WIDTH + 24}
          interval={0}
          tickLine={false}
          tick={({ x, y, index }) => (
            <text
              className="category"
              x={x}
              y={y}
              textAnchor="end"
              {...(filters &&
                bars[index] &&
                pressable(`${bars[index].name} ${formatCount(bars[index].count)}`, undefined, () =>
                  pick(index),
                ))}
            >
              {bars[index]?.lines.map((line, row, all) => (
                <tspan key={row} x={x} dy={row ? LINE_HEIGHT : 4 - ((all.length - 1) * LINE_HEIGHT) / 2}>
                  {line}
                </tspan>
              ))}
            </text>
          )}
        />
        <Tooltip
          isAnimationActive={false}
          content={({ label }) => {
            const bar = bars.find(({ rank }) => rank === label);
            return (
              bar && (
                <div className="chart-tooltip" role="status">
                  <strong>{bar.name}</strong>
                  <p className="muted">
                    {plural(bar.count, 'time')}, {formatShare(bar.count, steps)} of all steps
                  </p>
                </div>
              )
            );
          }}
        />
        <Bar
          dataKey="count"
          fill="var(--series-1)"
          radius={[0, 3, 3, 0]}
          isAnimationActive={false}
          {...(filters && pickable(pick))}
        >
          <LabelList position="right" formatter={(count) => formatCount(Number(count))} />
        </Bar>
      </BarChart>
    </Chart>
  );
}

function linesOf(from: string, to: string): string[] {
  const whole = `${from} → ${to}`;
  return whole.length <= LINE_LENGTH ? [whole] : [clip(from, LINE_LENGTH), `→ ${clip(to, LINE_LENGTH)}`];
}

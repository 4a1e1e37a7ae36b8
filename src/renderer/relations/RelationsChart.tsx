import type { ReactNode } from 'react';
import { Bar, BarChart, CartesianGrid, LabelList, Tooltip, XAxis, YAxis } from 'recharts';
import type { GraphEdge, GraphNode } from '../../shared/replies';
import { clip, formatCompact, formatCount, formatShare, plural } from '../format';
import { nodeLabels } from '../graph/node-labels';
import { Chart, CHART_STYLE } from '../ui/Chart';

const BAR_PITCH = 22;
const LABEL_LENGTH = 26;
const CHARACTER_WIDTH = 7;

interface Props {
  nodes: GraphNode[];
  edges: GraphEdge[];
  /** The sum of all relations' counts, shown or not. */
  steps: number;
}

export function RelationsChart({ nodes, edges, steps }: Props): ReactNode {
  const labelOf = nodeLabels(nodes);
  const bars = edges.map(({ from, to, count }, rank) => ({
    rank,
    count,
    name: `${labelOf(from)} → ${labelOf(to)}`,
    shortName: `${clip(labelOf(from), LABEL_LENGTH)} → ${clip(labelOf(to), LABEL_LENGTH)}`,
  }));
  const longestName = Math.max(...bars.map(({ shortName }) => shortName.length));

  return (
    <Chart title="Top relations" minHeight={(bars.length + 2) * BAR_PITCH}>
      <BarChart
        responsive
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
            <text className="category" x={x} y={y} dy="0.35em" textAnchor="end">
              {bars[index]?.shortName}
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
        <Bar dataKey="count" fill="var(--series-1)" radius={[0, 3, 3, 0]} isAnimationActive={false}>
          <LabelList position="right" formatter={(count) => formatCount(Number(count))} />
        </Bar>
      </BarChart>
    </Chart>
  );
}

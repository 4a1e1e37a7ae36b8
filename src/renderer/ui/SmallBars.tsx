import type { ReactNode } from 'react';
import { Bar, BarChart, CartesianGrid, Tooltip, XAxis, YAxis } from 'recharts';
import { formatCompact, plural } from '../format';
import { Chart, CHART_STYLE, pickable } from './Chart';

interface Props {
  title: string;
  /** What is counted, in the singular. */
  noun: string;
  bars: { name: string; tick: string; count: number }[];
  onPick?: (index: number) => void;
}

/** One series, small enough for a side panel. */
export function SmallBars({ title, noun, bars, onPick }: Props): ReactNode {
  return (
    <section className="small-bars">
      <small>{title}</small>
      <Chart title={title}>
        <BarChart
          responsive
          style={CHART_STYLE}
          data={bars.map((bar, rank) => ({ ...bar, rank }))}
          margin={{ top: 8, right: 8, bottom: 0, left: 0 }}
          barCategoryGap={bars.length > 60 ? 0 : '8%'}
          maxBarSize={40}
        >
          <CartesianGrid vertical={false} />
          <XAxis
            height={22}
            interval="preserveStartEnd"
            minTickGap={20}
            tickFormatter={(index: number) => bars[index]?.tick ?? ''}
          />
          <YAxis
            width={44}
            allowDecimals={false}
            axisLine={false}
            tickLine={false}
            tickFormatter={formatCompact}
          />
          <Tooltip
            isAnimationActive={false}
            content={({ label }) => {
              const bar = bars[Number(label)];
              return (
                bar && (
                  <div className="chart-tooltip" role="status">
                    <strong>{bar.name}</strong> <span className="muted">{plural(bar.count, noun)}</span>
                  </div>
                )
              );
            }}
          />
          <Bar
            dataKey="count"
            fill="var(--series-1)"
            minPointSize={(count) => (count ? 2 : 0)}
            isAnimationActive={false}
            {...(onPick && pickable(onPick))}
          />
        </BarChart>
      </Chart>
    </section>
  );
}

import type { ReactNode } from 'react';
import { Bar, BarChart, CartesianGrid, ReferenceLine, Tooltip, XAxis, YAxis } from 'recharts';
import { termText } from '../../shared/query/filter';
import { useAddTerm } from '../dataset/filter-context';
import { formatCompact, plural } from '../format';
import { Chart, CHART_STYLE } from '../ui/Chart';
import type { Series } from './series';
import { SeriesTable } from './SeriesTable';
import type { Slot } from './timeline';

interface Props {
  slots: Slot[];
  series: Series[];
  title: string;
}

export function DayChart({ slots, series, title }: Props): ReactNode {
  const addTerm = useAddTerm();
  const slotNamed = (name: unknown) => slots.find((slot) => slot.name === name);

  function filterTo(slot: Slot | undefined): void {
    if (!slot?.span) return;
    const [first, last] = slot.span;
    addTerm(first === last ? termText('time', first) : `time:${first}..${last}`);
  }

  return (
    <Chart title={title}>
      <BarChart
        responsive
        style={CHART_STYLE}
        data={slots}
        margin={{ top: 16, right: 36, bottom: 4, left: 4 }}
        barCategoryGap="12%"
        maxBarSize={96}
        onClick={({ activeLabel }) => filterTo(slotNamed(activeLabel))}
      >
        <CartesianGrid vertical={false} />
        <XAxis
          dataKey="name"
          interval="preserveStartEnd"
          minTickGap={24}
          tickFormatter={(name: string) => (slotNamed(name)?.cut ? '⋯' : name)}
        />
        <YAxis
          width={52}
          allowDecimals={false}
          axisLine={false}
          tickLine={false}
          tickFormatter={formatCompact}
        />
        {slots.map(({ cut, name }) => cut && <ReferenceLine key={name} x={name} strokeDasharray="3 4" />)}
        <Tooltip
          isAnimationActive={false}
          content={({ label }) => <SlotTooltip slot={slotNamed(label)} series={series} />}
        />
        {series.map(({ type, label, colour, countIn }, rank) => (
          <Bar
            key={`${rank} ${type}`}
            stackId="types"
            name={label}
            dataKey={countIn}
            fill={colour}
            isAnimationActive={false}
          />
        ))}
      </BarChart>
    </Chart>
  );
}

function SlotTooltip({ slot, series }: { slot?: Slot; series: Series[] }): ReactNode {
  if (!slot) return null;
  const present = series
    .map((one) => ({ ...one, total: one.countIn(slot) }))
    .filter(({ total }) => total > 0);
  return (
    <div className="chart-tooltip" role="status">
      <strong>{slot.name}</strong> <span className="muted">{plural(slot.events, 'event')}</span>
      <SeriesTable series={present} />
    </div>
  );
}

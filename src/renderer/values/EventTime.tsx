import type { ReactNode } from 'react';
import { formatDay } from '../time';
import { useDataset } from './DatasetScope';
import { FilterIcon } from './FilterIcon';
import { Timestamp } from './Timestamp';

/** A time, with a button that filters to its day. */
export function EventTime({ time }: { time: string | null }): ReactNode {
  const { zone } = useDataset();
  return (
    <>
      <Timestamp time={time} />
      {time && <FilterIcon field="time" value={formatDay(time, zone)} what="day" />}
    </>
  );
}

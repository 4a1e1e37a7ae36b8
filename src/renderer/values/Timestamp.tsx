import type { ReactNode } from 'react';
import { Unknown } from './Unknown';

export function Timestamp({ time, zone = true }: { time: string | null; zone?: boolean }): ReactNode {
  if (time === null) return <Unknown />;
  return (
    <time dateTime={time}>
      {time.replace('T', ' ').replace(/(\.0+)?Z$/, '')}
      {zone && ' UTC'}
    </time>
  );
}

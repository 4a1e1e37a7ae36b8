import { createContext, use, type ReactNode } from 'react';
import { formatTime, zoneNameAt } from '../time';
import { Unknown } from './Unknown';

/** The zone of the dataset on show. */
export const ZoneContext = createContext('UTC');

export function Timestamp({ time, zone: named = true }: { time: string | null; zone?: boolean }): ReactNode {
  const zone = use(ZoneContext);
  if (time === null) return <Unknown />;
  return (
    <time dateTime={time}>
      {formatTime(time, zone)}
      {named && ` ${zoneNameAt(time, zone)}`}
    </time>
  );
}

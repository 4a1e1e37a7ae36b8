import type { ReactNode } from 'react';
import type { StreamTally } from '../../shared/sources';
import { formatCount, plural } from '../format';
import { Notice } from '../ui/Notice';

/** What a source had and the dataset lacks. */
export function Losses({ tally }: { tally: StreamTally }): ReactNode {
  const { missed, gaps, setAside, latestSetAside, tombstones } = tally;
  return (
    <>
      {missed > 0 && (
        <Notice tone="warning">
          <details>
            <summary>Gap: {plural(missed, 'offset')} expired before being read.</summary>
            <ul className="losses" tabIndex={0}>
              {gaps.toReversed().map(({ partition, from, to }, at) => (
                <li key={at}>
                  Partition {partition}, offsets {formatCount(from)} to {formatCount(to)}
                </li>
              ))}
            </ul>
          </details>
        </Notice>
      )}
      {setAside > 0 && (
        <Notice tone="warning">
          <details>
            <summary>{plural(setAside, 'unreadable record')} set aside.</summary>
            {setAside > latestSetAside.length && <p>The latest {latestSetAside.length}:</p>}
            <ul className="losses" tabIndex={0}>
              {latestSetAside.toReversed().map(({ where, reason, text }, at) => (
                <li key={at}>
                  <strong>{where}</strong>: {reason}
                  <code className="ellipsis">{text}</code>
                </li>
              ))}
            </ul>
          </details>
        </Notice>
      )}
      {tombstones > 0 && <small>{plural(tombstones, 'tombstone')} passed over.</small>}
    </>
  );
}

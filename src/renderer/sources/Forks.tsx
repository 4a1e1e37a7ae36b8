import type { ReactNode } from 'react';
import type { DatasetSummary } from '../../shared/replies';
import { formatCount, plural, shortHex } from '../format';
import { Timestamp } from '../values/Timestamp';

export function Forks({ dataset: { name, forks } }: { dataset: DatasetSummary }): ReactNode {
  if (forks.length === 0) return null;
  return (
    <details className="forks">
      <summary>
        {plural(forks.length, 'recent fork')} of {name}
      </summary>
      <table className="table">
        <thead>
          <tr>
            <th>When</th>
            <th>Dropped blocks</th>
            <th className="number">Depth</th>
            <th className="number">Events</th>
            <th>Old head</th>
          </tr>
        </thead>
        <tbody>
          {forks.map(({ time, from, to, droppedEvents, droppedHash }) => (
            <tr key={`${time}/${from}`}>
              <td>
                <Timestamp time={time.replace(/\.\d+/, '')} />
              </td>
              <td>{from === to ? formatCount(from) : `${formatCount(from)} – ${formatCount(to)}`}</td>
              <td className="number">{formatCount(to - from + 1)}</td>
              <td className="number">{formatCount(droppedEvents)}</td>
              <td>{droppedHash && <code title={droppedHash}>{shortHex(droppedHash)}</code>}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </details>
  );
}

import type { ReactNode } from 'react';
import { formatCount, formatShare, sum } from '../format';
import { TypeLabel } from '../values/TypeLabel';
import type { Series } from './series';

export function SeriesTable({ series, filters }: { series: Series[]; filters?: boolean }): ReactNode {
  const events = sum(series, ({ total }) => total);
  return (
    <table className="tally">
      <tbody>
        {series.map(({ type, label, colour, total }) => (
          <tr key={type ?? ''}>
            <th scope="row">
              <span className="swatch" style={{ background: colour }} />
              {filters && type ? <TypeLabel type={type} label={label} /> : label}
            </th>
            <td>{formatCount(total)}</td>
            <td className="muted">{formatShare(total, events)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

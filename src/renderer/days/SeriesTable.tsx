import type { ReactNode } from 'react';
import { formatCount, formatShare, sum } from '../format';
import { TypeLabel } from '../values/TypeLabel';
import type { Series } from './series';

/** With a `field`, a click on a type filters by it. */
export function SeriesTable({ series, field }: { series: Series[]; field?: string }): ReactNode {
  const events = sum(series, ({ total }) => total);
  return (
    <table className="tally">
      <tbody>
        {series.map(({ type, label, colour, total }) => (
          <tr key={type ?? ''}>
            <th scope="row" title={label}>
              <span className="swatch" style={{ background: colour }} />
              {field && type ? <TypeLabel field={field} type={type} label={label} /> : label}
            </th>
            <td>{formatCount(total)}</td>
            <td className="muted">{formatShare(total, events)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

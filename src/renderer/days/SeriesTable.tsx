import type { ReactNode } from 'react';
import { termText } from '../../shared/query/filter';
import { useAddTerm } from '../dataset/filter-context';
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
              {field ? (
                type === undefined ? (
                  <Rest field={field} series={series} label={label} />
                ) : (
                  <TypeLabel field={field} type={type} label={label} />
                )
              ) : (
                label
              )}
            </th>
            <td>{formatCount(total)}</td>
            <td className="muted">{formatShare(total, events)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Rest({ field, series, label }: { field: string; series: Series[]; label: string }): ReactNode {
  const addTerm = useAddTerm();
  const named = series.flatMap(({ type }) => (type === undefined ? [] : termText(field, type)));
  return (
    <button
      className="filter-value"
      title="Leave out the types above"
      onClick={() => addTerm(`-(${named.join(' OR ')})`)}
    >
      {label}
    </button>
  );
}

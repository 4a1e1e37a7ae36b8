import type { ReactNode } from 'react';
import type { Measure, Measured } from '../../shared/map';
import { Change } from '../days/Change';
import { formatMeasure, readingOf } from './measures';

const ROWS: [Measure, string][] = [
  ['count', 'Count'],
  ['share', 'Share'],
  ['cases', 'Cases'],
  ['meanSeconds', 'Mean time'],
  ['medianSeconds', 'Median time'],
];

/** An activity's or a path's figures on both sides of a comparison. */
export function BothSides({ item, isTimed }: { item: Measured; isTimed: boolean }): ReactNode {
  const rows = (isTimed ? ROWS : ROWS.slice(0, 3)).filter(
    ([measure]) => (item[measure] ?? item.before?.[measure]) != null,
  );
  return (
    <table className="tally" aria-label="Before and now">
      <thead>
        <tr>
          <th scope="col">Figure</th>
          <td>Before</td>
          <td>Now</td>
          <td>Change</td>
        </tr>
      </thead>
      <tbody>
        {rows.map(([measure, name]) => {
          const { text, trend = 'same' } = readingOf(item, measure);
          return (
            <tr key={measure}>
              <th scope="row">{name}</th>
              <td>{formatMeasure(item.before?.[measure], measure)}</td>
              <td>{formatMeasure(item[measure], measure)}</td>
              <td>
                <Change trend={trend}>{text}</Change>
              </td>
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}

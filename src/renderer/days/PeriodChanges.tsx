import type { ReactNode } from 'react';
import type { ChartReplies } from '../../shared/charts';
import { useSelected } from '../api/use-reply';
import type { Selection } from '../dataset/selection';
import { formatCount, plural } from '../format';
import { Answer } from '../ui/Answer';
import { distinctLabels } from '../values/distinct-labels';
import { Change, TREND_SIGNS, trendOf } from './Change';
import { withoutTime } from './periods';
import { useSecondField } from './TopValues';
import { ValueName } from './ValueName';

const LISTED = 5;

type Changes = ChartReplies['changes'];

const rounded = (count: number) => formatCount(count < 10 ? Number(count.toFixed(1)) : Math.round(count));

function Difference({ count, usual }: { count: number; usual: number }): ReactNode {
  const trend = trendOf(count - usual);
  return (
    <Change trend={trend}>
      {TREND_SIGNS[trend]} {rounded(Math.abs(count - usual))}
    </Change>
  );
}

/** What made the filter's period differ from those around it. */
export function PeriodChanges({ period, ...selection }: Selection & { period: string }): ReactNode {
  const { dataset, perspective } = selection;
  const around = { ...selection, query: withoutTime(selection) };
  const first = perspective.activity ? 'activity' : 'type';
  const [second] = useSecondField(selection);
  const byType = useSelected('changes', around, { period, field: first, limit: LISTED });
  const byField = useSelected('changes', around, { period, field: second, limit: LISTED }, second !== first);
  const isChain = dataset.kind !== 'log';

  return (
    <section aria-label="What changed">
      <h2>What changed</h2>
      <Answer query={byType}>
        {(changes) =>
          changes.neighbours === 0 ? (
            <p className="muted">
              The dataset has no events just before or after this period to compare it with.
            </p>
          ) : (
            <>
              <p>
                {plural(changes.events, 'event')}, <Difference count={changes.events} usual={changes.usual} />{' '}
                <span className="muted">
                  against the usual {rounded(changes.usual)}: the mean of{' '}
                  {plural(changes.neighbours, 'neighbouring period')}.
                </span>
              </p>
              <ChangeTable changes={changes} isChain={isChain} />
              {second !== first && (
                <Answer query={byField}>{(more) => <ChangeTable changes={more} isChain={isChain} />}</Answer>
              )}
            </>
          )
        }
      </Answer>
    </section>
  );
}

function ChangeTable({
  changes: { field, values },
  isChain,
}: {
  changes: Changes;
  isChain: boolean;
}): ReactNode {
  const title = `By ${isChain && field === 'address' ? 'contract' : field}`;
  const labelOf = distinctLabels(values.map(({ value, label }) => [value, label]));
  return (
    <table className="tally" aria-label={title}>
      <thead>
        <tr>
          <th scope="col">{title}</th>
          <td>Events</td>
          <td>Change</td>
        </tr>
      </thead>
      <tbody>
        {values.map(({ value, count, usual }) => (
          <tr key={value}>
            <th scope="row">
              <ValueName field={field} value={value} label={labelOf(value)} isChain={isChain} />
            </th>
            <td>{formatCount(count)}</td>
            <td title={`Usually ${rounded(usual)}`}>
              <Difference count={count} usual={usual} />
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

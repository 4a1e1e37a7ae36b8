import { ArrowDown, ArrowUp } from 'lucide-react';
import type { ReactNode } from 'react';
import type { CaseSummary } from '../../shared/replies';
import type { Request } from '../../shared/requests';
import type { Selection } from '../dataset/selection';
import { formatCount } from '../format';
import { formatDuration } from '../time';
import { CaseLink } from '../values/CaseLink';
import { Timestamp } from '../values/Timestamp';

export type Order = Pick<Request<'cases'>, 'sort' | 'ascending'>;

interface Props {
  selection: Selection;
  cases: CaseSummary[];
  order: Order;
  onOrder: (order: Order) => void;
}

export function CaseTable({ selection, cases, order, onOrder }: Props): ReactNode {
  function sortable(sort: Order['sort'], title: string, className?: string): ReactNode {
    const current = sort === order.sort;
    const [direction, Arrow] = order.ascending
      ? (['ascending', ArrowUp] as const)
      : (['descending', ArrowDown] as const);
    return (
      <th className={className} aria-sort={current ? direction : undefined}>
        <button
          title={`Sort by ${sort}`}
          onClick={() => onOrder({ sort, ascending: current && !order.ascending })}
        >
          {title} {current && <Arrow />}
        </button>
      </th>
    );
  }

  return (
    <table className="table sticky cases" aria-label="Cases">
      <thead>
        <tr>
          <th>Case</th>
          {sortable('start', 'Started')}
          <th className="completed">Completed</th>
          {sortable('events', 'Events', 'number')}
          {sortable('duration', 'Duration', 'number')}
        </tr>
      </thead>
      <tbody>
        {cases.map(({ case: id, start, end, events, seconds }) => (
          <tr key={id}>
            <th scope="row">
              <CaseLink {...selection} id={id} />
            </th>
            <td>
              <Timestamp time={start} zone={false} />
            </td>
            <td className="completed">
              <Timestamp time={end} zone={false} />
            </td>
            <td className="number">{formatCount(events)}</td>
            <td className="number">{formatDuration(seconds)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

import type { ReactNode } from 'react';
import { useSelected } from '../api/use-reply';
import { NoEvents } from '../dataset/NoEvents';
import { caseNoun, type Selection } from '../dataset/selection';
import { plural } from '../format';
import { useViewParam } from '../routes';
import { Answer } from '../ui/Answer';
import { Pager } from '../ui/Pager';
import { useOffset } from '../ui/use-offset';
import { CaseDurations } from './CaseDurations';
import { CaseTable, type Order } from './CaseTable';
import './cases.css';

const PAGE = 100;
const SORTS: Order['sort'][] = ['duration', 'start', 'events'];

export default function CasesView(selection: Selection): ReactNode {
  const noun = caseNoun(selection);
  // In the route, as `start` or `start-ascending`, it is still there on coming back from a case.
  const [sorting = '', setSorting] = useViewParam('sort');
  const order: Order = {
    sort: SORTS.find((sort) => sorting.startsWith(sort)) ?? (noun === 'transaction' ? 'events' : 'duration'),
    ascending: sorting.endsWith('-ascending'),
  };
  const setOrder = ({ sort, ascending }: Order) => setSorting(ascending ? `${sort}-ascending` : sort);
  const [offset, turnTo] = useOffset(selection.query, selection.perspective, order);
  return (
    <Answer query={useSelected('cases', selection, { ...order, offset, limit: PAGE })}>
      {({ total, cases, durations, histogram, partial }) => {
        if (total === 0) return <NoEvents {...selection} partial={partial} />;
        return (
          <div className="with-panel">
            <div className="column case-list">
              <div className="toolbar">
                <span className="ellipsis">
                  <strong>{plural(total, noun)}</strong>.{' '}
                  <span className="muted">Open one for its timeline.</span>
                </span>
                <Pager of="cases" offset={offset} size={PAGE} total={total} onTurn={turnTo} />
              </div>
              <div key={offset} className="scrolls">
                <CaseTable selection={selection} cases={cases} order={order} onOrder={setOrder} />
              </div>
            </div>
            {Boolean(durations.totalSeconds) && <CaseDurations durations={durations} histogram={histogram} />}
          </div>
        );
      }}
    </Answer>
  );
}

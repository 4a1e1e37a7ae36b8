import { useState, type ReactNode } from 'react';
import type { ImportReport, Replies } from '../../shared/replies';
import { useDatasets } from '../api/datasets';
import { inPageTerms } from '../api/wording';
import { UndoButton } from '../datasets/UndoButton';
import { formatCount, plural } from '../format';
import { datasetUrl, go } from '../routes';
import { GapsNotice } from '../ui/GapsNotice';
import { Notice } from '../ui/Notice';

const TABLES = { blocks: 'Blocks', transactions: 'Transactions', events: 'Events' };

export function ImportResult({ report, onClose }: { report: ImportReport; onClose: () => void }): ReactNode {
  const dataset = useDatasets().data?.find(({ name }) => name === report.dataset);
  const [undone, setUndone] = useState<Replies['undo']>();
  const tables = (Object.keys(TABLES) as (keyof typeof TABLES)[]).filter((table) => table in report.total);

  if (undone) {
    return (
      <>
        <p role="status">
          The import is undone: {plural(undone.removed, 'event')} removed
          {undone.restored > 0 && `, ${formatCount(undone.restored)} restored`}.
        </p>
        <footer>
          <button className="button" autoFocus onClick={onClose}>
            Close
          </button>
        </footer>
      </>
    );
  }
  return (
    <>
      <p role="status">
        Imported {plural(report.files, 'file')} into <strong>{report.dataset}</strong>.
      </p>
      <div className="card">
        <table className="table">
          <thead>
            <tr>
              <td />
              <th className="number">Added</th>
              <th className="number">Now stored</th>
            </tr>
          </thead>
          <tbody>
            {tables.map((table) => (
              <tr key={table}>
                <th scope="row">{TABLES[table]}</th>
                <td className="number">{formatCount(report.added[table] ?? 0)}</td>
                <td className="number">{formatCount(report.total[table] ?? 0)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <GapsNotice gaps={report.gaps} partial={report.partial} />
      {report.notices.map(({ message, count }) => (
        <Notice key={message} tone="info">
          {inPageTerms(message)}{' '}
          {count > 1 && <span className="muted">({formatCount(count - 1)} more like it)</span>}
        </Notice>
      ))}
      <footer>
        {dataset && <UndoButton dataset={dataset} onUndone={setUndone} />}
        <button className="button" onClick={onClose}>
          Close
        </button>
        <button
          className="button primary"
          autoFocus
          onClick={() => {
            go(datasetUrl(report.dataset));
            onClose();
          }}
        >
          Open dataset
        </button>
      </footer>
    </>
  );
}

import type { ReactNode } from 'react';
import type { ImportReport } from '../../shared/replies';
import { formatCount, plural } from '../format';
import { datasetUrl, go } from '../routes';
import { GapsNotice } from '../ui/GapsNotice';
import { Notice } from '../ui/Notice';

const TABLES = { blocks: 'Blocks', transactions: 'Transactions', events: 'Events' };

export function ImportResult({ report, onClose }: { report: ImportReport; onClose: () => void }): ReactNode {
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
            {(Object.keys(TABLES) as (keyof typeof TABLES)[]).map((table) => (
              <tr key={table}>
                <th scope="row">{TABLES[table]}</th>
                <td className="number">{formatCount(report.added[table])}</td>
                <td className="number">{formatCount(report.total[table])}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <GapsNotice gaps={report.gaps} partial={report.partial} />
      {report.notices.map(({ message, count }) => (
        <Notice key={message} tone="info">
          {message} {count > 1 && <span className="muted">({formatCount(count - 1)} more like it)</span>}
        </Notice>
      ))}
      <footer>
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

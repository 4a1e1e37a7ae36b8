import { useState, type ReactNode } from 'react';
import type { Job } from '../../shared/replies';

const PHASES = {
  reading: 'Reading',
  merging: 'Merging into the dataset',
  writing: 'Writing',
  scanning: 'Scanning',
};

interface Props {
  what: 'import' | 'export' | 'transfer';
  job?: Job;
  onCancel: () => void;
}

export function JobProgress({ what, job, onCancel }: Props): ReactNode {
  const [cancelling, setCancelling] = useState(false);
  const phase = job ? PHASES[job.phase] : 'Working';
  return (
    <>
      <p className="row" role="status">
        <span className="ellipsis">{cancelling ? 'Cancelling' : phase}…</span>
        {job && <span className="end muted">{Math.floor(job.progress * 100)}%</span>}
      </p>
      <progress aria-label={`Progress of the ${what}`} value={job?.progress} />
      <footer>
        <button
          className="button"
          autoFocus
          disabled={cancelling}
          onClick={() => {
            setCancelling(true);
            onCancel();
          }}
        >
          Cancel {what}
        </button>
      </footer>
    </>
  );
}

import { useState, type ReactNode } from 'react';
import type { Progress } from './use-import-job';

export function ImportProgress({
  phase,
  fraction,
  onCancel,
}: Progress & { onCancel: () => void }): ReactNode {
  const [cancelling, setCancelling] = useState(false);
  return (
    <>
      <p className="row" role="status">
        <span className="ellipsis">{cancelling ? 'Cancelling' : phase}…</span>
        {fraction !== undefined && <span className="end muted">{Math.floor(fraction * 100)}%</span>}
      </p>
      <progress aria-label="Import progress" value={fraction} />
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
          Cancel import
        </button>
      </footer>
    </>
  );
}

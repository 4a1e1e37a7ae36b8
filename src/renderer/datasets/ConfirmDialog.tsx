import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { refreshDatasets } from '../api/datasets';
import { Dialog } from '../ui/Dialog';
import { Notice } from '../ui/Notice';

interface Props {
  title: string;
  verb: string;
  change: () => Promise<unknown>;
  onClose: () => void;
  children: ReactNode;
}

/** Asks before a change to a dataset that loses data. */
export function ConfirmDialog({ title, verb, change, onClose, children }: Props): ReactNode {
  const changing = useMutation({ mutationFn: () => change().then(refreshDatasets), onSuccess: onClose });
  return (
    <Dialog title={title} onClose={onClose}>
      <p>{children}</p>
      {changing.error && <Notice tone="error">{changing.error.message}</Notice>}
      <footer>
        <button className="button" onClick={onClose}>
          Keep
        </button>
        <button
          className="button destructive"
          disabled={changing.isPending}
          onClick={() => changing.mutate()}
        >
          {verb}
        </button>
      </footer>
    </Dialog>
  );
}

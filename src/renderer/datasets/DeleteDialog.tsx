import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { DatasetSummary } from '../../shared/replies';
import { call } from '../api/client';
import { refreshDatasets } from '../api/datasets';
import { plural } from '../format';
import { Dialog } from '../ui/Dialog';
import { Notice } from '../ui/Notice';

export function DeleteDialog({
  dataset,
  onClose,
}: {
  dataset: DatasetSummary;
  onClose: () => void;
}): ReactNode {
  const deletion = useMutation({
    mutationFn: () => call('delete', { dataset: dataset.name }).then(refreshDatasets),
    onSuccess: onClose,
  });
  return (
    <Dialog title={`Delete ${dataset.name}?`} onClose={onClose}>
      <p>
        This removes {plural(dataset.blocks, 'block')} and {plural(dataset.events, 'event')}
        {dataset.generated && ' of generated data'} from the store, and cannot be undone.
        {!dataset.generated && ' The files you imported stay where they are.'}
      </p>
      {deletion.error && <Notice tone="error">{deletion.error.message}</Notice>}
      <footer>
        <button className="button" onClick={onClose}>
          Keep
        </button>
        <button
          className="button destructive"
          disabled={deletion.isPending}
          onClick={() => deletion.mutate()}
        >
          Delete
        </button>
      </footer>
    </Dialog>
  );
}

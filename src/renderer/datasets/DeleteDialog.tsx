import type { ReactNode } from 'react';
import type { DatasetSummary } from '../../shared/replies';
import { call } from '../api/client';
import { plural } from '../format';
import { ConfirmDialog } from './ConfirmDialog';

export function DeleteDialog({
  dataset,
  onClose,
}: {
  dataset: DatasetSummary;
  onClose: () => void;
}): ReactNode {
  return (
    <ConfirmDialog
      title={`Delete ${dataset.name}?`}
      verb="Delete"
      change={() => call('delete', { dataset: dataset.name })}
      onClose={onClose}
    >
      This removes {dataset.blocks !== undefined && `${plural(dataset.blocks, 'block')} and `}
      {plural(dataset.events, 'event')}
      {dataset.generated && ' of generated data'} from the store, and cannot be undone.
      {!dataset.generated && ' The files you imported stay where they are.'}
    </ConfirmDialog>
  );
}

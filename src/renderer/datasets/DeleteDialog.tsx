import type { ReactNode } from 'react';
import type { DatasetSummary } from '../../shared/replies';
import { call } from '../api/client';
import { plural } from '../format';
import { warn } from '../shell/Warning';
import { ConfirmDialog } from './ConfirmDialog';

export function DeleteDialog({
  dataset,
  onClose,
}: {
  dataset: DatasetSummary;
  onClose: () => void;
}): ReactNode {
  const { name, bucket } = dataset;
  async function remove(): Promise<void> {
    const { leftInBucket } = await call('delete', { dataset: name });
    if (leftInBucket)
      warn(`${name} is deleted here, but its objects are still in ${bucket?.url}. ${leftInBucket}`);
  }
  return (
    <ConfirmDialog title={`Delete ${dataset.name}?`} verb="Delete" change={remove} onClose={onClose}>
      This removes {dataset.blocks !== undefined && `${plural(dataset.blocks, 'block')} and `}
      {plural(dataset.events, 'event')}
      {dataset.generated && ' of generated data'} from the store, and cannot be undone.
      {!dataset.generated && ' The files you imported stay where they are.'}
      {bucket &&
        (bucket.isAttached
          ? ' The bucket is left as it is.'
          : ` Its objects in ${bucket.url} are deleted too.`)}
    </ConfirmDialog>
  );
}

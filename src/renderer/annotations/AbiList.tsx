import { useMutation } from '@tanstack/react-query';
import { Trash2 } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { DatasetSummary } from '../../shared/replies';
import { call } from '../api/client';
import { refreshDatasets } from '../api/datasets';
import { useReply } from '../api/use-reply';
import { ConfirmDialog } from '../datasets/ConfirmDialog';
import { plural } from '../format';
import { IconButton } from '../ui/IconButton';
import { Notice } from '../ui/Notice';

export function AbiList({ dataset, onRemove }: { dataset: DatasetSummary; onRemove: () => void }): ReactNode {
  const { data, error } = useReply('abis', dataset, {});
  const [isClearing, setClearing] = useState(false);
  const remove = (names: string[]): Promise<void> =>
    call('removeAbis', { dataset: dataset.name, names }).then(onRemove);
  const removing = useMutation({ mutationFn: (name: string) => remove([name]).then(refreshDatasets) });
  const abis = data?.abis ?? [];
  const problem = error ?? removing.error;

  return (
    <>
      {problem && <Notice tone="error">{problem.message}</Notice>}
      {abis.length > 0 && (
        <div className="row">
          <strong>{plural(abis.length, 'ABI')}</strong>
          {abis.length > 1 && (
            <button className="button end" onClick={() => setClearing(true)}>
              Remove all…
            </button>
          )}
        </div>
      )}
      <ul className="annotation-list" aria-label="Your ABIs">
        {abis.map(({ name, addresses, events }) => (
          <li key={name}>
            <details>
              <summary className="ellipsis">
                {name}{' '}
                <span className="muted">
                  {plural(events.length, 'event')}
                  {addresses.length > 0 && `, for ${plural(addresses.length, 'contract')}`}
                </span>
              </summary>
              <pre>{[...addresses, ...events].join('\n')}</pre>
            </details>
            <IconButton icon={Trash2} label={`Remove ${name}`} onClick={() => removing.mutate(name)} />
          </li>
        ))}
      </ul>
      {isClearing && (
        <ConfirmDialog
          title={`Remove ${plural(abis.length, 'ABI')}?`}
          verb="Remove them"
          change={() => remove(abis.map(({ name }) => name))}
          onClose={() => setClearing(false)}
        >
          Their events will show raw. No event is deleted.
        </ConfirmDialog>
      )}
    </>
  );
}

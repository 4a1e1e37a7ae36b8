import { useMutation } from '@tanstack/react-query';
import { useEffect, useState, type ReactNode } from 'react';
import { call } from '../api/client';
import { useDatasets } from '../api/datasets';
import { datasetUrl, go } from '../routes';
import { Dialog } from '../ui/Dialog';
import { FollowForm } from './FollowForm';
import { SourceRow } from './SourceRow';
import { refreshSources, useSources } from './use-sources';

/** Stays with a new source until its dataset can be opened, so that a wrong URL or a question is seen at once. */
export function FollowDialog({ dataset, onClose }: { dataset?: string; onClose: () => void }): ReactNode {
  const [addedId, setAddedId] = useState<string>();
  const added = useSources().find(({ id }) => id === addedId);
  const exists = useDatasets().data?.some(({ name }) => name === added?.dataset);
  const isFlowing =
    added?.state === 'finished' || (added?.state === 'running' && added.phase !== 'connecting');
  const opened = exists && isFlowing ? added.dataset : undefined;
  const takingBack = useMutation({
    mutationFn: (id: string) => call('removeSource', { id }),
    onSettled: refreshSources,
  });

  useEffect(() => {
    if (opened === undefined) return;
    go(datasetUrl(opened));
    onClose();
  }, [opened, onClose]);

  return (
    <Dialog title="Follow a live source" onClose={onClose}>
      <FollowForm
        hidden={added !== undefined}
        dataset={dataset}
        onAdded={({ id }) => setAddedId(id)}
        onClose={onClose}
      />
      {added && (
        <>
          <div className="card">
            <SourceRow source={added} />
          </div>
          <p className="muted">
            The dataset opens with its first data. The source goes on if you close this.
          </p>
          <footer>
            <button className="button" onClick={() => takingBack.mutate(added.id)}>
              Change settings
            </button>
            <button className="button" autoFocus onClick={onClose}>
              Close
            </button>
          </footer>
        </>
      )}
    </Dialog>
  );
}

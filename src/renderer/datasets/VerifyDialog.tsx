import type { ReactNode } from 'react';
import type { DatasetSummary } from '../../shared/replies';
import { call } from '../api/client';
import { refreshDatasets } from '../api/datasets';
import { useJob } from '../api/use-job';
import { formatBytes, plural } from '../format';
import { Dialog } from '../ui/Dialog';
import { Notice } from '../ui/Notice';

interface Props {
  dataset: DatasetSummary;
  onClose: () => void;
}

export function VerifyDialog({ dataset: { name, bucket }, onClose }: Props): ReactNode {
  const { start, cancel, job, outcome } = useJob(async (method: 'verify' | 'repair', job) => {
    const reply = await call(method, { dataset: name, job });
    await refreshDatasets();
    return reply;
  });
  const { data, error, isPending } = outcome;
  const lost = data?.findings.flatMap(({ primary, segment }) => (primary && segment) || []) ?? [];
  return (
    <Dialog title={`Verify ${name}`} onClose={onClose}>
      <p>
        Reads every byte of the dataset{bucket && ', also from its bucket'}, and rebuilds damaged indexes and
        counters.
      </p>
      {isPending && <progress aria-label="Progress of the check" value={job?.progress ?? 0} />}
      {error && <Notice tone="error">{error.message}</Notice>}
      {data?.findings.map(({ primary, message }) => (
        <Notice key={message} tone={primary ? 'error' : 'warning'}>
          {message}
        </Notice>
      ))}
      {data?.sound && (
        <Notice tone="info">
          {name} is sound: {plural(data.segments, 'segment')} read, {formatBytes(data.bytes)}.
        </Notice>
      )}
      <footer>
        {lost.length > 0 && !bucket?.isAttached && (
          <button className="button destructive" onClick={() => start('repair')}>
            Drop {plural(lost.length, 'damaged segment')}
          </button>
        )}
        <button className="button" onClick={isPending ? cancel : onClose}>
          {isPending ? 'Cancel' : 'Close'}
        </button>
        <button className="button primary" disabled={isPending} onClick={() => start('verify')}>
          Verify
        </button>
      </footer>
    </Dialog>
  );
}

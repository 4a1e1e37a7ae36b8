import { useState, type ReactNode } from 'react';
import type { DatasetSummary } from '../../shared/replies';
import { call } from '../api/client';
import { refreshDatasets } from '../api/datasets';
import { useJob } from '../api/use-job';
import { formatBytes } from '../format';
import { Dialog } from '../ui/Dialog';
import { Input } from '../ui/Input';
import { JobProgress } from '../ui/JobProgress';
import { Notice } from '../ui/Notice';
import './store.css';

const FIELDS = {
  url: { label: 'Bucket and folder', placeholder: 's3://bucket/folder', required: true },
  endpoint: { label: 'Server', placeholder: 'https://s3.example.com, or empty for Amazon' },
  region: { label: 'Region', placeholder: 'us-east-1' },
  accessKeyId: { label: 'Access key id', required: true },
  secretAccessKey: { label: 'Secret key', type: 'password', required: true },
};

/** Offloads a dataset or, given none, attaches one that another store has offloaded. */
export function BucketDialog({
  dataset,
  onClose,
}: {
  dataset?: DatasetSummary;
  onClose: () => void;
}): ReactNode {
  const { url = '', endpoint = '', region = '', ...status } = dataset?.bucket ?? { error: null };
  const [name, setName] = useState(dataset?.name ?? '');
  const [typed, setTyped] = useState({ url, endpoint, region, accessKeyId: '', secretAccessKey: '' });
  const attaches = dataset?.bucket?.isAttached ?? !dataset;
  const transfer = useJob(async (action: 'connect' | 'recall', job) => {
    const bucket = { ...typed, endpoint: typed.endpoint || undefined, region: typed.region || undefined };
    if (attaches) await call('attach', { dataset: name, bucket, job });
    else await call('offload', { dataset: name, bucket: action === 'recall' ? null : bucket, job });
    await refreshDatasets();
    onClose();
  });
  const title = dataset ? `Bucket of ${dataset.name}` : 'Attach a dataset from a bucket';
  const error = transfer.outcome.error?.message ?? status.error;

  // A dialog of its own, so that the form takes the focus again after a failure.
  if (transfer.outcome.isPending) {
    return (
      <Dialog key="transfer" title={title}>
        <JobProgress what="transfer" job={transfer.job} onCancel={transfer.cancel} />
      </Dialog>
    );
  }
  return (
    <Dialog title={title} onClose={onClose}>
      <p className="muted">
        {attaches
          ? 'Another store writes the dataset. This one reads it, and fetches segments as they are needed.'
          : 'Segments are kept in the bucket, and this disk keeps the indexes, the charts and what was used lately.'}
        {'bytes' in status &&
          !attaches &&
          ` It holds ${formatBytes(status.uploadedBytes)} of ${formatBytes(status.bytes)}.`}
      </p>
      <form
        className="bucket-form"
        onSubmit={(event) => {
          event.preventDefault();
          transfer.start('connect');
        }}
      >
        {!dataset && <Input label="Dataset name" required value={name} onChange={setName} />}
        {(Object.keys(FIELDS) as (keyof typeof FIELDS)[]).map((field) => (
          <Input
            key={field}
            {...FIELDS[field]}
            value={typed[field]}
            onChange={(text) => setTyped({ ...typed, [field]: text.trim() })}
          />
        ))}
        {error && <Notice tone="error">{error}</Notice>}
        <footer>
          {url && !attaches && (
            <button type="button" className="button" onClick={() => transfer.start('recall')}>
              Bring it all back
            </button>
          )}
          <button type="button" className="button" onClick={onClose}>
            Close
          </button>
          <button className="button primary">
            {url ? 'Use these keys' : attaches ? 'Attach' : 'Offload'}
          </button>
        </footer>
      </form>
    </Dialog>
  );
}

import { Cloud, Settings, ShieldCheck, Trash2 } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { DatasetSummary } from '../../shared/replies';
import { formatBytes, formatCount, formatShare, plural } from '../format';
import { datasetUrl } from '../routes';
import { BucketDialog } from '../store/BucketDialog';
import { Field } from '../ui/Field';
import { IconButton } from '../ui/IconButton';
import { Notice } from '../ui/Notice';
import { DatasetName } from '../values/DatasetName';
import { DaySpan } from '../values/DaySpan';
import { KindName } from '../values/KindName';
import { Coverage } from './Coverage';
import { DeleteDialog } from './DeleteDialog';
import { describeRetention, RetentionDialog } from './RetentionDialog';
import { SettingsDialog } from './SettingsDialog';
import { VerifyDialog } from './VerifyDialog';

const DIALOGS = {
  settings: SettingsDialog,
  retention: RetentionDialog,
  bucket: BucketDialog,
  verify: VerifyDialog,
  delete: DeleteDialog,
};

export function DatasetCard({ dataset }: { dataset: DatasetSummary }): ReactNode {
  const { name, events, blocks, transactions, bytes, indexed, keepsEvents, bucket } = dataset;
  const [dialog, setDialog] = useState<keyof typeof DIALOGS>();
  const OpenDialog = dialog && DIALOGS[dialog];
  return (
    <section className="card dataset-card" aria-label={name}>
      <header>
        <h2>
          <a href={datasetUrl(name)}>
            <DatasetName dataset={dataset} />
          </a>
        </h2>
        <p className="facts ellipsis">
          <KindName dataset={dataset} />
          {dataset.firstTime && <DaySpan dataset={dataset} />}
        </p>
        <div className="row tight end">
          <IconButton icon={Cloud} label={`Bucket of ${name}`} onClick={() => setDialog('bucket')} />
          <IconButton icon={Settings} label={`Settings of ${name}`} onClick={() => setDialog('settings')} />
          <IconButton icon={ShieldCheck} label={`Verify ${name}`} onClick={() => setDialog('verify')} />
          <IconButton icon={Trash2} label={`Delete ${name}`} onClick={() => setDialog('delete')} />
        </div>
      </header>
      <dl>
        <Field name="Events">
          <strong>{formatCount(events)}</strong>
          {transactions !== undefined && <small>in {plural(transactions, 'transaction')}</small>}
          {dataset.kind === 'log' && <small>with {plural(dataset.attributes.length, 'attribute')}</small>}
        </Field>
        {blocks === undefined ? (
          <Field name="Latest import">
            <span className="ellipsis" title={dataset.lastImport?.files.join('\n')}>
              {dataset.lastImport?.files.map((path) => path.split(/[\\/]/).at(-1)).join(', ') ?? 'None'}
            </span>
            {dataset.lastImport && <small>{plural(dataset.lastImport.events, 'event')}</small>}
          </Field>
        ) : (
          <Field name="Coverage">
            <Coverage dataset={dataset} />
          </Field>
        )}
        <Field name="Index">
          {indexed < 1 ? `${formatShare(indexed, 1)} of events` : 'Ready'}
          {indexed < 1 && (
            <progress
              aria-label="Progress of the index"
              title="Answers are complete meanwhile, only slower"
              value={indexed}
            />
          )}
        </Field>
        <Field name="Size">
          {formatBytes(bytes)}
          {keepsEvents && events > 0 && <small>{formatBytes(bytes / events)} an event</small>}
        </Field>
        <Field name="Keeps">
          {keepsEvents && !bucket?.isAttached ? (
            <button className="link" title="Change what it keeps" onClick={() => setDialog('retention')}>
              {describeRetention(dataset.retention)}
            </button>
          ) : bucket?.isAttached ? (
            'Read-only'
          ) : (
            'Counters only'
          )}
        </Field>
      </dl>
      {bucket && (
        <p className="view-note ellipsis">
          {bucket.isAttached
            ? `Attached from ${bucket.url}`
            : `${formatBytes(bucket.uploadedBytes)} of ${formatBytes(bucket.bytes)} uploaded to ${bucket.url}`}
        </p>
      )}
      {bucket?.error && <Notice tone="error">{bucket.error}</Notice>}
      {OpenDialog && <OpenDialog dataset={dataset} onClose={() => setDialog(undefined)} />}
    </section>
  );
}

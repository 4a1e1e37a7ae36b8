import { useMutation } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import type { DatasetSummary } from '../../shared/replies';
import type { Retention } from '../../shared/store';
import { call } from '../api/client';
import { refreshDatasets } from '../api/datasets';
import { useReply } from '../api/use-reply';
import { formatCount, plural } from '../format';
import { formatDuration } from '../time';
import { Dialog } from '../ui/Dialog';
import { Input } from '../ui/Input';
import { Notice } from '../ui/Notice';
import { Select } from '../ui/Select';

const DAY = 86_400;
const RULES = {
  all: { title: 'Everything', amount: '' },
  maxAgeSeconds: { title: 'The latest days', amount: 'Days before now' },
  newestBlocks: { title: 'The newest blocks', amount: 'Number of blocks' },
  fromBlock: { title: 'From a block on', amount: 'First block' },
};
type Rule = keyof typeof RULES;

export function describeRetention(retention: Retention | null): string {
  if (!retention) return RULES.all.title;
  if ('fromBlock' in retention) return `From block ${formatCount(retention.fromBlock)}`;
  if ('newestBlocks' in retention) return `The newest ${plural(retention.newestBlocks, 'block')}`;
  return `The last ${formatDuration(retention.maxAgeSeconds)}`;
}

/** Undefined while the amount is not one. */
function retentionOf(rule: Rule, text: string): Retention | null | undefined {
  if (rule === 'all') return null;
  const amount = rule === 'maxAgeSeconds' ? Math.round(Number(text) * DAY) : Number(text);
  const isValid = text !== '' && Number.isSafeInteger(amount) && amount >= (rule === 'fromBlock' ? 0 : 1);
  return isValid ? ({ [rule]: amount } as Retention) : undefined;
}

export function RetentionDialog({
  dataset,
  onClose,
}: {
  dataset: DatasetSummary;
  onClose: () => void;
}): ReactNode {
  const [[current, stored] = ['all', undefined]] = Object.entries(dataset.retention ?? {});
  const [rule, setRule] = useState(current as Rule);
  const [amount, setAmount] = useState(String((rule === 'maxAgeSeconds' ? stored! / DAY : stored) ?? ''));
  const retention = retentionOf(rule, amount);
  const trial = useReply(
    'retain',
    dataset,
    { retention: retention ?? null, dryRun: true },
    retention !== undefined,
  );
  // Nothing is confirmed before the page has said what would go.
  const dropped = retention === undefined || trial.isPlaceholderData ? undefined : trial.data?.droppedEvents;
  const saving = useMutation({
    mutationFn: () => call('retain', { dataset: dataset.name, retention: retention! }).then(refreshDatasets),
    onSuccess: onClose,
  });
  const error = saving.error ?? trial.error;
  const offered = Object.entries(RULES).slice(0, dataset.kind === 'log' ? 2 : undefined);

  return (
    <Dialog title={`What ${dataset.name} keeps`} onClose={saving.isPending ? undefined : onClose}>
      <div className="form-grid">
        <Select
          label="Keep"
          value={rule}
          options={offered.map(([name, { title }]) => [name, title])}
          onChange={(next) => {
            setRule(next as Rule);
            setAmount('');
          }}
        />
        {rule !== 'all' && (
          <Input
            label={RULES[rule].amount}
            type="number"
            min={0}
            step="any"
            value={amount}
            onChange={setAmount}
          />
        )}
      </div>
      <div role="status">
        {rule === 'all' && <p className="muted">No event is ever deleted.</p>}
        {retention && dropped !== undefined && (
          <Notice tone={dropped > 0 ? 'warning' : 'info'}>
            {dropped > 0
              ? `This deletes ${formatCount(dropped)} of ${plural(dataset.events, 'event')} now, and cannot be undone.`
              : 'No event is deleted now.'}{' '}
            {rule !== 'fromBlock' && 'Events are deleted from now on as they fall outside the limit.'}
          </Notice>
        )}
      </div>
      {error && <Notice tone="error">{error.message}</Notice>}
      <footer>
        <button className="button" disabled={saving.isPending} onClick={onClose}>
          Cancel
        </button>
        <button
          className={dropped ? 'button destructive' : 'button primary'}
          disabled={dropped === undefined || saving.isPending}
          onClick={() => saving.mutate()}
        >
          {dropped ? `Delete ${plural(dropped, 'event')}` : 'Save'}
        </button>
      </footer>
    </Dialog>
  );
}

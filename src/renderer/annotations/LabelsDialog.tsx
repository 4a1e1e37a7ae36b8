import { useMutation } from '@tanstack/react-query';
import { Pencil, Trash2 } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { DatasetSummary } from '../../shared/replies';
import { call } from '../api/client';
import { refreshDatasets } from '../api/datasets';
import { useReply } from '../api/use-reply';
import { formatCount, shortHex } from '../format';
import { Dialog } from '../ui/Dialog';
import { IconButton } from '../ui/IconButton';
import { Input } from '../ui/Input';
import { Notice } from '../ui/Notice';
import { LabelForm } from './LabelForm';

const MOST_SHOWN = 100;
const FEW = 8;

interface Props {
  dataset: DatasetSummary;
  /** Only its label is edited, and saving closes the dialog. */
  address?: string;
  onClose: () => void;
}

export function LabelsDialog({ dataset, address, onClose }: Props): ReactNode {
  const { data, error } = useReply('labels', dataset, {});
  const [edited, setEdited] = useState({ address, round: 0 });
  const [search, setSearch] = useState('');
  const edit = (next?: string): void => setEdited({ address: next, round: edited.round + 1 });
  const finish = address === undefined ? () => edit() : onClose;
  const removing = useMutation({
    mutationFn: (unwanted: string) =>
      call('removeLabels', { dataset: dataset.name, addresses: [unwanted] }).then(refreshDatasets),
    onSuccess: (_, removed) => removed === edited.address && finish(),
  });
  const labels = data?.labels ?? [];
  const label = labels.find((each) => each.address === edited.address);
  const found = labels.filter((each) =>
    Object.values(each).join(' ').toLowerCase().includes(search.toLowerCase()),
  );
  const problem = error ?? removing.error;

  return (
    <Dialog title={address === undefined ? `Labels of ${dataset.name}` : 'Label'} onClose={onClose}>
      {data && (
        <LabelForm key={edited.round} dataset={dataset} label={label ?? edited} onSaved={finish}>
          {label && (
            <button type="button" className="button" onClick={() => removing.mutate(label.address)}>
              Remove
            </button>
          )}
          {edited.address !== undefined && (
            <button type="button" className="button" onClick={finish}>
              Cancel
            </button>
          )}
        </LabelForm>
      )}
      {problem && <Notice tone="error">{problem.message}</Notice>}
      {address === undefined && (
        <>
          {(labels.length > FEW || search) && (
            <Input label="Find a label" value={search} onChange={setSearch} />
          )}
          <ul className="annotation-list" aria-label="Your labels">
            {found.slice(0, MOST_SHOWN).map(({ address: own, name, symbol, decimals }) => (
              <li key={own}>
                <span className="ellipsis">
                  {name} {symbol && <span className="badge">{`${symbol}, ${decimals} decimals`}</span>}
                </span>
                <code className="muted" title={own}>
                  {shortHex(own)}
                </code>
                <IconButton icon={Pencil} label={`Edit ${name}`} onClick={() => edit(own)} />
                <IconButton icon={Trash2} label={`Remove ${name}`} onClick={() => removing.mutate(own)} />
              </li>
            ))}
          </ul>
          <footer>
            {found.length > MOST_SHOWN && <small>And {formatCount(found.length - MOST_SHOWN)} more.</small>}
            <button className="button" onClick={onClose}>
              Close
            </button>
          </footer>
        </>
      )}
    </Dialog>
  );
}

import { useMutation } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import type { AddressLabel } from '../../shared/annotations';
import type { DatasetSummary } from '../../shared/replies';
import { call } from '../api/client';
import { refreshDatasets } from '../api/datasets';
import { Input } from '../ui/Input';
import { Notice } from '../ui/Notice';

interface Props {
  dataset: DatasetSummary;
  /** What the form starts with. An address that is given cannot be changed. */
  label: Partial<AddressLabel>;
  onSaved: () => void;
  /** Further buttons. */
  children?: ReactNode;
}

export function LabelForm({ dataset, label, onSaved, children }: Props): ReactNode {
  const [address, setAddress] = useState(label.address ?? '');
  const [name, setName] = useState(label.name ?? '');
  const [symbol, setSymbol] = useState(label.symbol ?? '');
  const [decimals, setDecimals] = useState(String(label.decimals ?? ''));
  const saving = useMutation({
    async mutationFn() {
      const token = decimals === '' ? {} : { symbol: symbol.trim() || name, decimals: Number(decimals) };
      await call('setLabels', { dataset: dataset.name, labels: [{ address, name, ...token }] });
      await refreshDatasets();
    },
    onSuccess: onSaved,
  });

  return (
    <form
      className="label-form"
      onSubmit={(event) => {
        event.preventDefault();
        saving.mutate();
      }}
    >
      {label.address === undefined ? (
        <Input label="Address" placeholder="0x…" required autoFocus value={address} onChange={setAddress} />
      ) : (
        <code>{address}</code>
      )}
      <Input
        label="Name"
        required
        maxLength={100}
        autoFocus={label.address !== undefined}
        value={name}
        onChange={setName}
      />
      <Input label="Token symbol" maxLength={100} value={symbol} onChange={setSymbol} />
      <Input
        label="Decimals"
        type="number"
        min={0}
        max={77}
        required={symbol.trim() !== ''}
        value={decimals}
        onChange={setDecimals}
      />
      <small>
        Filters take the name in place of the address. With decimals, a token’s amounts show and filter in its
        units, as in <code>arg.value:&gt;1000USDC</code>.
      </small>
      {saving.error && (
        <Notice tone="error">
          {saving.error.message.replace(/^In "setLabels", "labels\.0\.(\w+)"/, 'The $1')}
        </Notice>
      )}
      <div className="row">
        {children}
        <button className="button primary" disabled={saving.isPending}>
          Save
        </button>
      </div>
    </form>
  );
}

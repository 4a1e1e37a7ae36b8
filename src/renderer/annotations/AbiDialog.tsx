import { useMutation } from '@tanstack/react-query';
import { useEffect, useEffectEvent, useRef, useState, type ReactNode } from 'react';
import type { DatasetSummary, Replies } from '../../shared/replies';
import { call } from '../api/client';
import { refreshDatasets } from '../api/datasets';
import { plural, sum } from '../format';
import { SourcePicker } from '../import/SourcePicker';
import type { Source } from '../import/sources';
import { Dialog } from '../ui/Dialog';
import { Input } from '../ui/Input';
import { Notice } from '../ui/Notice';
import { addAbiSources } from './abi-sources';
import { AbiList } from './AbiList';
import { useEventTypes } from './use-event-types';

interface Props {
  dataset: DatasetSummary;
  /** Added as soon as they come. */
  dropped?: Source[];
  onClose: () => void;
}

function Added({ reply: { added, notices } }: { reply: Replies['addAbis'] }): ReactNode {
  const events = sum(added, (abi) => abi.events.length);
  return (
    <>
      <Notice tone="info">
        Added {added.length === 1 ? added[0].name : plural(added.length, 'ABI')}, with{' '}
        {plural(events, 'event')}.
      </Notice>
      {notices.map(({ message, count }) => (
        <Notice key={message} tone="warning">
          {message} {count > 1 && `(And ${count - 1} more like it.)`}
        </Notice>
      ))}
    </>
  );
}

function Coverage({ dataset }: { dataset: DatasetSummary }): ReactNode {
  const types = useEventTypes(dataset);
  const raw = types.filter(({ layouts }) => layouts.length === 0);
  return (
    <p className="muted">
      ERC-20, ERC-721 and other standards are built in.{' '}
      {raw.length > 0 &&
        `No ABI has ${raw.length} of the ${plural(types.length, 'type')} here (${plural(
          sum(raw, ({ events }) => events),
          'event',
        )}).`}
      {types.length > 0 && raw.length === 0 && 'Every type here has an ABI.'}
    </p>
  );
}

export function AbiDialog({ dataset, dropped, onClose }: Props): ReactNode {
  const [text, setText] = useState('');
  const [contracts, setContracts] = useState('');
  const running = useRef<AbortController>(null);
  const adding = useMutation({
    async mutationFn(sources: Source[] | undefined) {
      running.current = new AbortController();
      const params = { dataset: dataset.name, addresses: contracts.split(/[\s,]+/).filter(Boolean) };
      const reply = sources
        ? await addAbiSources(sources, params, running.current.signal)
        : await call('addAbis', { ...params, text });
      if (!sources) setText('');
      await refreshDatasets();
      return reply;
    },
  });
  const add = useEffectEvent((sources: Source[]) => adding.mutate(sources));
  useEffect(() => {
    if (dropped) add(dropped);
  }, [dropped]);

  function close(): void {
    running.current?.abort();
    onClose();
  }

  return (
    <Dialog title={`ABIs of ${dataset.name}`} onClose={close}>
      <Coverage dataset={dataset} />
      <SourcePicker
        sources={[]}
        hint="ABI files, or a build folder: Foundry’s out or Hardhat’s artifacts."
        onChange={(sources) => sources.length > 0 && adding.mutate(sources)}
      />
      <form
        className="abi-form"
        onSubmit={(event) => {
          event.preventDefault();
          adding.mutate(undefined);
        }}
      >
        <label className="labelled">
          Or paste JSON or signatures
          <textarea
            rows={3}
            spellCheck={false}
            placeholder="event Staked(address indexed user, uint256 amount)"
            value={text}
            onChange={({ target }) => setText(target.value)}
          />
        </label>
        <Input
          label="Only for these contracts"
          placeholder="All contracts"
          value={contracts}
          onChange={setContracts}
        />
        <button className="button primary" disabled={!text.trim() || adding.isPending}>
          Add
        </button>
      </form>
      {adding.isPending && (
        <p className="row muted" role="status">
          <span className="spinner" /> Reading the ABIs…
        </p>
      )}
      {adding.error && <Notice tone="error">{adding.error.message}</Notice>}
      {adding.data && <Added reply={adding.data} />}
      <AbiList dataset={dataset} onRemove={adding.reset} />
      <footer>
        <button className="button" onClick={close}>
          {adding.isPending ? 'Cancel' : 'Close'}
        </button>
      </footer>
    </Dialog>
  );
}

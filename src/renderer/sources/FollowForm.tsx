import { useMutation } from '@tanstack/react-query';
import { useId, useState, type ReactNode } from 'react';
import type { SourceStatus } from '../../shared/sources';
import { call, desktop } from '../api/client';
import { useDatasets } from '../api/datasets';
import { freeName, nameFromFile } from '../import/dataset-name';
import { Input } from '../ui/Input';
import { Notice } from '../ui/Notice';
import { OptionFields } from './OptionFields';
import {
  optionsOf,
  SOURCE_FORMS,
  sourceOf,
  suggestedName,
  type Entries,
  type FormName,
  type SourceForm,
} from './source-forms';
import { refreshSources, useSources } from './use-sources';

interface Props {
  /** Hidden, not removed, while the source starts, so that it can be corrected. */
  hidden: boolean;
  dataset?: string;
  onAdded: (source: SourceStatus) => void;
  onClose: () => void;
}

export function FollowForm({ hidden, dataset, onAdded, onClose }: Props): ReactNode {
  const datasets = useDatasets().data ?? [];
  const sources = useSources();
  const id = useId();
  const [kind, setKind] = useState<FormName>(() =>
    datasets.find(({ name }) => name === dataset)?.kind === 'log' ? 'kafka' : 'node',
  );
  const [typed, setTyped] = useState('');
  const [typedName, setTypedName] = useState(dataset);
  const [entries, setEntries] = useState<Entries>({});
  const form: SourceForm = SOURCE_FORMS[kind];
  const name = typedName ?? freeName(nameFromFile(suggestedName(kind, typed)), datasets);
  const isChain = kind === 'node' || kind === 'portal';
  const replaced = isChain && sources.find((each) => each.dataset === name && each.kind === 'chain');

  const adding = useMutation({
    mutationFn: () =>
      call('follow', { ...optionsOf(form, entries), dataset: name, source: sourceOf(kind, typed) }),
    async onSuccess(source) {
      setTypedName(source.dataset);
      await refreshSources();
      onAdded(source);
    },
  });

  function pick(next: FormName): void {
    setKind(next);
    setTyped('');
    setEntries({});
    adding.reset();
  }

  return (
    <form
      className="follow-form"
      hidden={hidden}
      onSubmit={(event) => {
        event.preventDefault();
        adding.mutate();
      }}
    >
      <div className="source-kinds" role="radiogroup" aria-label="Kind of source">
        {Object.entries(SOURCE_FORMS).map(([each, { title }]) => (
          <label key={each}>
            <input type="radio" name={id} checked={each === kind} onChange={() => pick(each as FormName)} />
            {title}
          </label>
        ))}
      </div>
      <p className="muted">{form.about}</p>
      <div className="form-grid">
        {form.source && (
          <div className="wide source-place">
            <Input
              label={form.source.label}
              required
              placeholder={form.source.example}
              list={`${id}-example`}
              value={typed}
              onChange={setTyped}
            />
            <datalist id={`${id}-example`}>{isChain && <option value={form.source.example} />}</datalist>
            {kind === 'file' && desktop && (
              <button
                type="button"
                className="button"
                onClick={() => void desktop?.choosePaths('files').then(([path = typed]) => setTyped(path))}
              >
                Choose…
              </button>
            )}
          </div>
        )}
        <div className="wide">
          <Input
            label="Dataset name"
            required
            pattern="[\w\-]{1,48}"
            title="Up to 48 letters, digits, _ or -"
            value={name}
            onChange={setTypedName}
          />
          <small>
            {replaced
              ? `This takes the place of its source ${replaced.source}.`
              : datasets.some((each) => each.name === name)
                ? 'The source adds to this dataset.'
                : 'A new dataset. Name an existing one to add to it.'}
          </small>
        </div>
        <OptionFields fields={form.fields} entries={entries} onChange={setEntries} />
      </div>
      {form.options.length > 0 && (
        <details onInvalid={({ currentTarget }) => (currentTarget.open = true)}>
          <summary>Options</summary>
          <div className="form-grid">
            <OptionFields fields={form.options} entries={entries} onChange={setEntries} />
          </div>
        </details>
      )}
      {adding.error && <Notice tone="error">{adding.error.message}</Notice>}
      <footer>
        <button type="button" className="button" onClick={onClose}>
          Close
        </button>
        <button className="button primary" disabled={adding.isPending}>
          Start following
        </button>
      </footer>
    </form>
  );
}

import { useId, useState, type ReactNode } from 'react';
import { toErrorData } from '../../shared/errors';
import { useDatasets } from '../api/datasets';
import { Notice } from '../ui/Notice';
import { freeName, nameFromFile } from './dataset-name';
import { ChainOptions, readChainOptions } from './ChainOptions';
import { SourcePicker } from './SourcePicker';
import type { Source } from './sources';
import type { ImportOptions } from './use-import-job';

interface Props {
  /** Hidden, not removed, during an import, so that a refused one can be corrected. */
  hidden: boolean;
  sources: Source[];
  onSources: (sources: Source[]) => void;
  error: Error | null;
  onSubmit: (options: ImportOptions) => void;
  onClose: () => void;
}

export function ImportForm({ hidden, sources, onSources, error, onSubmit, onClose }: Props): ReactNode {
  const datasets = useDatasets().data ?? [];
  const [typedName, setTypedName] = useState<string>();
  const name = typedName ?? freeName(nameFromFile(sources[0]?.name ?? ''), datasets);
  const exists = datasets.some((dataset) => dataset.name === name);
  const namesId = useId();

  return (
    <form
      className="import-form"
      hidden={hidden}
      onSubmit={(event) => {
        event.preventDefault();
        onSubmit({ dataset: name, ...readChainOptions(new FormData(event.currentTarget)) });
      }}
    >
      <SourcePicker sources={sources} onChange={onSources} />
      <div>
        <label className="labelled">
          Dataset name
          <input
            required
            pattern="[\w\-]{1,48}"
            title="Up to 48 letters, digits, _ or -"
            list={datasets.length ? namesId : undefined}
            autoComplete="off"
            value={name}
            onChange={({ target }) => setTypedName(target.value)}
          />
        </label>
        <small>
          {exists
            ? 'The files are merged into this dataset.'
            : 'A new dataset. Name an existing one to add to it.'}
        </small>
        <datalist id={namesId}>
          {datasets.map(
            (dataset) => !dataset.generated && <option key={dataset.name} value={dataset.name} />,
          )}
        </datalist>
      </div>
      <ChainOptions />
      {error &&
        (toErrorData(error).code === 'CANCELLED' ? (
          <Notice tone="info">The import was cancelled. Nothing was changed.</Notice>
        ) : (
          <Notice tone="error">{error.message}</Notice>
        ))}
      <footer>
        <button type="button" className="button" onClick={onClose}>
          Close
        </button>
        <button className="button primary" disabled={sources.length === 0}>
          Start import
        </button>
      </footer>
    </form>
  );
}

import { useRef, useState, type ReactNode } from 'react';
import { hasCode, toErrorData } from '../../shared/errors';
import { isQuestion } from '../../shared/questions';
import { useDatasets } from '../api/datasets';
import { Notice } from '../ui/Notice';
import { ChainOptions, readChainOptions } from './ChainOptions';
import { freeName, nameFromFile } from './dataset-name';
import { DatasetNameField } from './DatasetNameField';
import { EncodingSelect } from './EncodingSelect';
import { choicesFor, ImportQuestion, type Answer } from './ImportQuestion';
import { withMapping, withoutBlanks, type LogChoices } from './log-choices';
import { LogOptions } from './LogOptions';
import { SourcePicker } from './SourcePicker';
import type { Source } from './sources';
import type { ImportOptions } from './use-import-job';
import { usePreview } from './use-preview';

interface Props {
  /** Hidden, not removed, during an import, so that a refused one can be corrected. */
  hidden: boolean;
  sources: Source[];
  onSources: (sources: Source[]) => void;
  error: Error | null;
  onSubmit: (options: ImportOptions) => void;
  onDismissError: () => void;
  onClose: () => void;
}

export function ImportForm(props: Props): ReactNode {
  const { hidden, sources, onSources, error, onSubmit, onDismissError, onClose } = props;
  const form = useRef<HTMLFormElement>(null);
  const datasets = useDatasets().data ?? [];
  const [typedName, setTypedName] = useState<string>();
  const name = typedName ?? freeName(nameFromFile(sources[0]?.name ?? ''), datasets);

  // Choices are about the first file's columns, and go with it.
  const firstId = sources.at(0)?.id;
  const [made, setMade] = useState<{ firstId?: string; choices: LogChoices }>({ choices: {} });
  const own = made.firstId === firstId ? made.choices : {};
  const choose = (changed: LogChoices) => setMade({ firstId, choices: { ...own, ...changed } });
  const { time, timeFormat, encoding, sheet } = own;
  const zone = own.zone ?? datasets.find((dataset) => dataset.name === name)?.zone ?? 'UTC';
  const previewing = usePreview(sources, withoutBlanks({ time, timeFormat, encoding, sheet, zone }));
  const { preview } = previewing;
  const log = preview?.kind === 'log' ? preview : undefined;

  function submit(answer: Answer = {}): void {
    // One answer may lead to the next question. Only that about an overlap is asked anew each time.
    if (!answer.onOverlap) choose(answer);
    const chosen = withoutBlanks(log ? withMapping(own, log) : own);
    const ofChain = preview && !log && readChainOptions(new FormData(form.current!));
    onSubmit({ dataset: name, ...chosen, ...ofChain, ...answer });
  }

  const failure = error ?? previewing.error;
  const choices = error ? choicesFor(toErrorData(error), log, zone) : [];
  return (
    <>
      {error && choices.length > 0 && (
        <ImportQuestion
          question={error.message}
          choices={choices}
          onAnswer={submit}
          onBack={onDismissError}
        />
      )}
      <form
        ref={form}
        className="import-form"
        data-kind={log?.kind}
        hidden={hidden || choices.length > 0}
        onSubmit={(event) => {
          event.preventDefault();
          submit();
        }}
      >
        <div className="import-target">
          <SourcePicker sources={sources} onChange={onSources} />
          <DatasetNameField name={name} datasets={datasets} onChange={setTypedName} />
        </div>
        {log && <LogOptions preview={log} choices={withMapping(own, log)} zone={zone} onChange={choose} />}
        {!log && hasCode(previewing.error, 'AMBIGUOUS_ENCODING') && (
          <EncodingSelect value="" onChange={choose} />
        )}
        {preview && preview.kind !== 'log' && <ChainOptions kind={preview.kind} />}
        <div className="import-actions">
          {failure && choices.length === 0 && <ImportFailure error={failure} />}
          <footer>
            {previewing.busy && !preview && (
              <span className="row start muted" role="status">
                <span className="spinner" /> Reading the files…
              </span>
            )}
            <button type="button" className="button" onClick={onClose}>
              Close
            </button>
            <button className="button primary" disabled={sources.length === 0 || previewing.busy}>
              Start import
            </button>
          </footer>
        </div>
      </form>
    </>
  );
}

function ImportFailure({ error }: { error: Error }): ReactNode {
  const { code, message } = toErrorData(error);
  if (code === 'CANCELLED')
    return <Notice tone="info">The import was cancelled. Nothing was changed.</Notice>;
  return <Notice tone={isQuestion(code) ? 'warning' : 'error'}>{message}</Notice>;
}

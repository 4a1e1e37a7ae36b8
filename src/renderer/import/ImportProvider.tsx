import { createContext, use, useState, type ReactNode } from 'react';
import { useAnnotations } from '../annotations/AnnotationsProvider';
import { useCommand } from '../desktop/use-command';
import { Dialog } from '../ui/Dialog';
import { JobProgress } from '../ui/JobProgress';
import { ImportForm } from './ImportForm';
import { ImportResult } from './ImportResult';
import { fromDrop, fromPath, type Source } from './sources';
import { keepUploads } from './uploads';
import { useFileDrop } from './use-file-drop';
import { useImportJob } from './use-import-job';
import './import.css';

const OpenImportContext = createContext<(() => void) | null>(null);

export function useOpenImport(): () => void {
  return use(OpenImportContext)!;
}

/** Owns the import dialog, which a button or a drop opens from any view. */
export function ImportProvider({ children }: { children: ReactNode }): ReactNode {
  const [sources, setSources] = useState<Source[]>();
  const [dropError, setDropError] = useState<Error | null>(null);
  const { start, cancel, job, outcome } = useImportJob();

  const { takeAbis } = useAnnotations();

  function show(next: Source[] | undefined): void {
    outcome.reset();
    setDropError(null);
    setSources(next);
    void keepUploads(next ?? []);
  }

  function take(arriving: Promise<Source[]>): void {
    if (outcome.isPending) return;
    const kept = outcome.isIdle ? (sources ?? []) : [];
    arriving
      .then(async (dropped) => {
        if (!(await takeAbis(dropped))) show([...kept, ...dropped]);
      })
      .catch((error: Error) => {
        show(kept);
        setDropError(error);
      });
  }

  const dragging = useFileDrop((transfer) => take(fromDrop(transfer)));
  useCommand('open', (paths) => take(Promise.resolve(paths.map(fromPath))));
  const close = () => show(undefined);

  return (
    <OpenImportContext value={() => show([])}>
      {children}
      {dragging && !sources && <div className="drop-overlay">Drop to import</div>}
      {sources && (
        <Dialog title="Import files" onClose={outcome.isPending ? undefined : close}>
          {outcome.isPending && <JobProgress what="import" job={job} onCancel={cancel} />}
          {outcome.data ? (
            <ImportResult report={outcome.data} onClose={close} />
          ) : (
            <ImportForm
              hidden={outcome.isPending}
              sources={sources}
              onSources={show}
              error={outcome.error ?? dropError}
              onSubmit={(options) => start({ sources, options })}
              onDismissError={outcome.reset}
              onClose={close}
            />
          )}
        </Dialog>
      )}
    </OpenImportContext>
  );
}

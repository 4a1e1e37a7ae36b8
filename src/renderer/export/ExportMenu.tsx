import { Download } from 'lucide-react';
import { Fragment, useRef, type ReactNode } from 'react';
import { hasCode } from '../../shared/errors';
import { useJob } from '../api/use-job';
import type { Selection } from '../dataset/selection';
import { useCommand } from '../desktop/use-command';
import { formatBytes } from '../format';
import { Dialog } from '../ui/Dialog';
import { JobProgress } from '../ui/JobProgress';
import { Menu } from '../ui/Menu';
import { Notice } from '../ui/Notice';
import { save, type ExportFormat } from './save';

const GROUPS: { title: string; needsEvents?: boolean; formats: [ExportFormat, string][] }[] = [
  {
    title: 'The filtered events',
    needsEvents: true,
    formats: [
      ['csv', 'CSV'],
      ['jsonl', 'JSON Lines'],
      ['xes', 'XES'],
      ['parquet', 'Parquet'],
      ['arrow', 'Arrow'],
    ],
  },
  {
    title: 'Their graph, without the sliders',
    formats: [
      ['svg', 'SVG'],
      ['png', 'PNG'],
      ['dot', 'DOT (Graphviz)'],
      ['dfg', '.dfg (pm4py)'],
    ],
  },
];

export function ExportMenu(selection: Selection): ReactNode {
  const { start, cancel, job, outcome } = useJob((format: ExportFormat, id) => save(selection, format, id));
  const { data: saved, error, isPending, reset } = outcome;
  const button = useRef<HTMLButtonElement>(null);
  useCommand('export', () => button.current?.click());
  const failure = hasCode(error, 'CANCELLED') ? null : error;

  return (
    <>
      <Menu
        label="Export"
        className="export-menu"
        shortcut="e"
        buttonRef={button}
        face={
          <>
            <Download /> Export
          </>
        }
      >
        {(close) =>
          GROUPS.map(({ title, needsEvents, formats }) => (
            <Fragment key={title}>
              <small>{title}</small>
              {formats.map(([format, name]) => (
                <button
                  key={format}
                  disabled={needsEvents && !selection.dataset.keepsEvents}
                  onClick={() => {
                    close();
                    start(format);
                  }}
                >
                  {name}
                </button>
              ))}
            </Fragment>
          ))
        }
      </Menu>
      {(isPending || saved || failure) && (
        <Dialog title="Export" onClose={isPending ? undefined : reset}>
          {isPending && <JobProgress what="export" job={job} onCancel={cancel} />}
          {failure && <Notice tone="error">{failure.message}</Notice>}
          {saved && (
            <p role="status">
              Exported <strong>{saved.place}</strong> ({formatBytes(saved.bytes)}).
            </p>
          )}
          {!isPending && (
            <footer>
              <button className="button" autoFocus onClick={reset}>
                Close
              </button>
            </footer>
          )}
        </Dialog>
      )}
    </>
  );
}

import { FilePlus, FolderPlus, X } from 'lucide-react';
import { useRef, useState, type ReactNode } from 'react';
import { desktop } from '../api/client';
import { formatBytes } from '../format';
import { IconButton } from '../ui/IconButton';
import { Notice } from '../ui/Notice';
import { fromFiles, fromPath, type Source } from './sources';

const DATA_HINT =
  'Event logs as CSV, Excel, XES, JSON, Parquet or Arrow, or a chain’s blocks, receipts or logs.';

interface Props {
  sources: Source[];
  onChange: (sources: Source[]) => void;
  /** What may be chosen. */
  hint?: string;
}

export function SourcePicker({ sources, onChange, hint = DATA_HINT }: Props): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  const [problem, setProblem] = useState<string>();

  function add(added: Source[]): void {
    setProblem(undefined);
    onChange([...sources, ...added]);
  }

  function choose(what: 'files' | 'folder'): void {
    if (desktop) {
      desktop.choosePaths(what).then(
        (paths) => add(paths.map(fromPath)),
        (error: Error) => setProblem(error.message),
      );
    } else if (input.current) {
      input.current.webkitdirectory = what === 'folder';
      input.current.click();
    }
  }

  return (
    <div className="source-picker">
      <div className="row">
        <button type="button" className="button" onClick={() => choose('files')}>
          <FilePlus /> Choose files
        </button>
        <button type="button" className="button" onClick={() => choose('folder')}>
          <FolderPlus /> Choose a folder
        </button>
        <span className="muted ellipsis">or drop them here</span>
      </div>
      <input
        ref={input}
        type="file"
        multiple
        hidden
        onChange={({ target }) => {
          const chosen = fromFiles(target.files ?? []);
          if (chosen.length) add(chosen);
          else setProblem('This folder holds no files.');
          // Otherwise choosing the same file again would go unnoticed.
          target.value = '';
        }}
      />
      {problem && <Notice tone="error">{problem}</Notice>}
      {sources.length === 0 && <small>{hint} </small>}
      <ul aria-label="Chosen files">
        {sources.map((source, index) => (
          <li key={source.id} className="row">
            <span className="ellipsis" title={'path' in source ? source.path : source.name}>
              {source.name}
            </span>
            <span className="muted end nowrap">{'file' in source && formatBytes(source.file.size)}</span>
            <IconButton
              icon={X}
              label={`Remove ${source.name}`}
              onClick={() => onChange(sources.toSpliced(index, 1))}
            />
          </li>
        ))}
      </ul>
    </div>
  );
}

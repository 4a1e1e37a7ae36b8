import { Undo2 } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { DatasetSummary, Replies } from '../../shared/replies';
import { call } from '../api/client';
import { clip, plural } from '../format';
import { formatTime } from '../time';
import { IconButton } from '../ui/IconButton';
import { ConfirmDialog } from './ConfirmDialog';

interface Props {
  dataset: DatasetSummary;
  iconOnly?: boolean;
  onUndone?: (reply: Replies['undo']) => void;
}

export function UndoButton({ dataset: { name, zone, lastImport }, iconOnly, onUndone }: Props): ReactNode {
  const [asking, setAsking] = useState(false);
  if (!lastImport) return null;
  return (
    <>
      {iconOnly ? (
        <IconButton icon={Undo2} label="Undo the latest import" onClick={() => setAsking(true)} />
      ) : (
        <button className="button start" onClick={() => setAsking(true)}>
          <Undo2 /> Undo
        </button>
      )}
      {asking && (
        <ConfirmDialog
          title="Undo the latest import?"
          verb="Undo import"
          change={() => call('undo', { dataset: name }).then(onUndone)}
          onClose={() => setAsking(false)}
        >
          This removes {plural(lastImport.events, 'event')} that came from{' '}
          {clip(lastImport.files.join(', '), 200)} on {formatTime(lastImport.time, zone).slice(0, 16)}. Events
          that the import replaced come back.
        </ConfirmDialog>
      )}
    </>
  );
}

import { useQuery } from '@tanstack/react-query';
import { Radio, Share2 } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { DatasetSummary } from '../../shared/replies';
import { desktop } from '../api/client';
import { IconButton } from '../ui/IconButton';
import { sharedUrlQuery, SharingDialog } from './SharingDialog';
import { useCommand } from './use-command';

/** `dataset` is the one on show. */
export function SharingButton({ dataset }: { dataset: DatasetSummary | undefined }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const { data: url = null } = useQuery(sharedUrlQuery);
  const open = (): void => setOpen(true);
  useCommand('sharing', open);
  return (
    <>
      {desktop && url ? (
        <button className="button" onClick={open}>
          <Radio /> Sharing is on
        </button>
      ) : (
        <IconButton icon={Share2} label="Sharing" onClick={open} />
      )}
      {isOpen && <SharingDialog url={url} current={dataset} onClose={() => setOpen(false)} />}
    </>
  );
}

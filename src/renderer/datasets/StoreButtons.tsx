import { CloudDownload, SlidersHorizontal } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { BucketDialog } from '../store/BucketDialog';
import { StoreSettingsDialog } from '../store/StoreSettingsDialog';

export function StoreButtons(): ReactNode {
  const [dialog, setDialog] = useState<'attach' | 'settings'>();
  const close = () => setDialog(undefined);
  return (
    <>
      <button className="button" onClick={() => setDialog('attach')}>
        <CloudDownload /> Attach from a bucket
      </button>
      <button className="button" onClick={() => setDialog('settings')}>
        <SlidersHorizontal /> Store settings
      </button>
      {dialog === 'attach' && <BucketDialog onClose={close} />}
      {dialog === 'settings' && <StoreSettingsDialog onClose={close} />}
    </>
  );
}

import { Settings } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { DatasetSummary } from '../../shared/replies';
import { AnnotationButtons } from '../annotations/AnnotationButtons';
import { SettingsDialog } from '../datasets/SettingsDialog';
import { UndoButton } from '../datasets/UndoButton';
import { plural } from '../format';
import { LiveBadge } from '../sources/LiveBadge';
import { IconButton } from '../ui/IconButton';
import { Notice } from '../ui/Notice';
import { BlockSpan } from '../values/BlockSpan';
import { DatasetName } from '../values/DatasetName';
import { DaySpan } from '../values/DaySpan';
import { Indexing } from '../values/Indexing';
import { KindName } from '../values/KindName';
import { HashToTry } from '../welcome/HashToTry';

/** `children` are the controls that depend on the view. */
export function DatasetHeader({
  dataset,
  children,
}: {
  dataset: DatasetSummary;
  children: ReactNode;
}): ReactNode {
  const [inSettings, setInSettings] = useState(false);
  const { chainId, blocks, lateEvents } = dataset;
  return (
    <>
      <header className="page-title one-line">
        <h1>
          <DatasetName dataset={dataset} />
        </h1>
        <p className="facts ellipsis">
          {chainId !== null && <KindName dataset={dataset} />}
          {blocks !== undefined && (
            <span>
              {plural(blocks, 'block')}: <BlockSpan dataset={dataset} />
            </span>
          )}
          {dataset.kind === 'log' && <DaySpan dataset={dataset} />}
          <span>{dataset.zone}</span>
        </p>
        {!dataset.keepsEvents && <span className="badge">Counters only</span>}
        <LiveBadge dataset={dataset.name} />
        {dataset.indexing && dataset.indexed < 1 && <Indexing share={dataset.indexed} />}
        <div className="row end">
          {children}
          {dataset.kind !== 'log' && <AnnotationButtons dataset={dataset} />}
          {!dataset.bucket?.isAttached && <UndoButton dataset={dataset} iconOnly />}
          <IconButton icon={Settings} label="Dataset settings" onClick={() => setInSettings(true)} />
        </div>
      </header>
      {dataset.generated && dataset.kind === 'evm' && <HashToTry dataset={dataset} />}
      {lateEvents > 0 && (
        <Notice tone="warning">
          <strong>{plural(lateEvents, 'late event')}.</strong> With the raw log off, an event that arrives
          after a later one of its case is counted, but is in no relation.
        </Notice>
      )}
      {inSettings && <SettingsDialog dataset={dataset} onClose={() => setInSettings(false)} />}
    </>
  );
}

import { TriangleAlert } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { describeLag } from '../../shared/source-lag';
import { Dialog } from '../ui/Dialog';
import { useOpenFollow } from './FollowProvider';
import { SourcesPanel } from './SourcesPanel';
import { SourceState } from './SourceState';
import { useSources } from './use-sources';

/** Nothing for a dataset with no source. */
export function LiveBadge({ dataset }: { dataset: string }): ReactNode {
  const sources = useSources(dataset);
  const openFollow = useOpenFollow();
  const [isOpen, setIsOpen] = useState(false);
  const close = () => setIsOpen(false);
  const behind = sources.find(({ state, phase }) => state === 'running' && phase === 'backfilling');
  const hasLosses = sources.some(({ tally }) => tally && tally.setAside + tally.missed > 0);
  return (
    <>
      {sources.length > 0 && (
        <button className="live-badge row tight" title="Sources and forks" onClick={() => setIsOpen(true)}>
          <SourceState sources={sources} />
          {hasLosses && <TriangleAlert role="img" aria-label="Some records are missing" />}
          {behind && <small>{describeLag(behind)}</small>}
        </button>
      )}
      {isOpen && (
        <Dialog title={`Sources of ${dataset}`} onClose={close}>
          <SourcesPanel dataset={dataset} />
          {sources.length === 0 && <p className="muted">It has no source.</p>}
          <footer>
            <button
              className="button"
              onClick={() => {
                close();
                openFollow(dataset);
              }}
            >
              {sources.at(0)?.kind === 'chain' ? 'Change the source' : 'Add a source'}
            </button>
            <button className="button" onClick={close}>
              Close
            </button>
          </footer>
        </Dialog>
      )}
    </>
  );
}

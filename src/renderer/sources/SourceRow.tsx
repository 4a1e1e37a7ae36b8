import { useMutation } from '@tanstack/react-query';
import { Pause, Play, X } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { describeLag } from '../../shared/source-lag';
import type { SourceStatus } from '../../shared/sources';
import { call } from '../api/client';
import { ConfirmDialog } from '../datasets/ConfirmDialog';
import { formatCount, plural } from '../format';
import { IconButton } from '../ui/IconButton';
import { Notice } from '../ui/Notice';
import { Timestamp } from '../values/Timestamp';
import { Losses } from './Losses';
import { SourceState } from './SourceState';
import { refreshSources } from './use-sources';

/** The command line's options are fields of the dialog here. */
const withoutFlags = (message: string): string => message.replaceAll(/ \(--[^)]*\)/g, '');

function shareDone({ firstBlock, block, headBlock, to, lag, kind, tally }: SourceStatus): number | undefined {
  if (kind === 'kafka' && tally && lag) return tally.events / (tally.events + lag);
  if (firstBlock === null || block === null || headBlock === null) return undefined;
  return (block - firstBlock + 1) / (Math.min(to ?? Infinity, headBlock) - firstBlock + 1);
}

export function SourceRow({ source, children }: { source: SourceStatus; children?: ReactNode }): ReactNode {
  const { id, state, phase, block, tally, lastError, question } = source;
  const [isRemoving, setIsRemoving] = useState(false);
  const changing = useMutation({
    mutationFn: (change: () => Promise<unknown>) => change(),
    onSettled: refreshSources,
  });
  const isResting = state === 'paused' || state === 'failed' || state === 'stopped';
  const isInTrouble = state === 'failed' || state === 'retrying';
  const lag = describeLag(source);

  return (
    <div className="source-row" role="group" aria-label={`${source.source} into ${source.dataset}`}>
      <div className="row">
        <SourceState sources={[source]} />
        {children}
        <code className="ellipsis" title={source.source}>
          {source.source}
        </code>
        <p className="facts end nowrap">
          {block !== null && <span>Block {formatCount(block)}</span>}
          {tally && <span>{plural(tally.events, 'event')}</span>}
          {lag && <span>{lag}</span>}
        </p>
        <div className="row tight">
          {state !== 'finished' && (
            <IconButton
              icon={isResting ? Play : Pause}
              label={isResting ? 'Resume' : 'Pause'}
              onClick={() => changing.mutate(() => call(isResting ? 'resumeSource' : 'pauseSource', { id }))}
            />
          )}
          <IconButton icon={X} label="Remove the source" onClick={() => setIsRemoving(true)} />
        </div>
      </div>
      {state === 'running' && phase === 'backfilling' && (
        <progress aria-label="Progress of catching up" value={shareDone(source)} />
      )}
      {question && (
        <Notice tone="warning">
          {question.text}
          <p className="row">
            {question.choices.map((choice) => (
              <button
                key={choice}
                className="button"
                onClick={() => changing.mutate(() => call('answerSource', { id, choice }))}
              >
                {choice}
              </button>
            ))}
          </p>
        </Notice>
      )}
      {lastError && isInTrouble && (
        <Notice tone={state === 'failed' ? 'error' : 'warning'}>{withoutFlags(lastError.message)}</Notice>
      )}
      {lastError && !isInTrouble && (
        <small>
          Last error, <Timestamp time={lastError.time.replace(/\.\d+/, '')} />:{' '}
          {withoutFlags(lastError.message)}
        </small>
      )}
      {tally && <Losses tally={tally} />}
      {changing.error && <Notice tone="error">{changing.error.message}</Notice>}
      {isRemoving && (
        <ConfirmDialog
          title="Remove this source?"
          verb="Remove"
          change={() => call('removeSource', { id }).then(refreshSources)}
          onClose={() => setIsRemoving(false)}
        >
          {source.dataset} stops following {source.source}, and its keys are forgotten. What it has brought
          stays.
        </ConfirmDialog>
      )}
    </div>
  );
}

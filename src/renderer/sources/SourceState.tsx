import type { ReactNode } from 'react';
import type { SourceStatus } from '../../shared/sources';

/** Most in need of the user first. */
const STATES = {
  asking: ['Has a question', 'warning'],
  failed: ['Failed', 'error'],
  retrying: ['Retrying', 'warning'],
  connecting: ['Connecting', 'busy'],
  backfilling: ['Catching up', 'busy'],
  live: ['Live', 'live'],
  paused: ['Paused', 'idle'],
  stopped: ['Stopped', 'idle'],
  finished: ['Finished', 'idle'],
};

/** Of several sources, the state that matters most. */
export function SourceState({ sources }: { sources: SourceStatus[] }): ReactNode {
  const states: string[] = sources.map(({ state, phase }) => (state === 'running' ? phase : state));
  const [text, tone] = Object.entries(STATES).find(([state]) => states.includes(state))?.[1] ?? [];
  return <span className={`badge source-state ${tone}`}>{text}</span>;
}

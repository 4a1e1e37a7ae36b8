import type { Request } from '../../../shared/requests';
import type { SourceProgress } from '../../../shared/sources';
import type { Engine } from '../../engine/engine';

/** A source as the user added it. Its `source` may hold a key or a password. */
export type SourceSettings = Request<'follow'> & { id: string };

export interface FollowContext {
  engine: Engine;
  settings: SourceSettings;
  /** Aborted when the source is paused or removed, and when the store closes. */
  signal: AbortSignal;
  report(progress: Partial<SourceProgress>): void;
  /** Shows a trouble that the follower is getting over by itself. The next `report` clears it. */
  warn(error: unknown): void;
  /** Waits until the user has picked one of the choices. */
  ask<Choice extends string>(question: string, choices: Choice[]): Promise<Choice>;
}

/**
 * Runs until the signal aborts, or resolves on reaching `to`. A rejection with a `WakelineError` stops the source
 * until the user resumes it; after any other it is started again, ever more slowly.
 */
export type Follower = (context: FollowContext) => Promise<void>;

import { WakelineError } from '../../../shared/errors';
import type { SourceKind } from '../../../shared/sources';
import type { Follower } from './follower';

/** Loaded on demand, so that a lookup from the command line starts quickly. */
export function loadFollower(kind: SourceKind): Promise<Follower> {
  return Promise.reject(new WakelineError('SOURCE', `A source of the kind "${kind}" cannot be followed.`));
}

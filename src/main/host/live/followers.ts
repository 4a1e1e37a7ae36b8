import type { SourceKind } from '../../../shared/sources';
import type { Follower } from './follower';

/** Loaded on demand, so that a lookup from the command line starts quickly. */
export const followers: Record<SourceKind, () => Promise<Follower>> = {
  chain: async () => (await import('./follow-chain')).followChain,
  kafka: async () => (await import('./follow-kafka')).followKafka,
  file: async () => (await import('./follow-file')).followFile,
  random: async () => (await import('./follow-random')).followRandom,
};

import type { ChainFiles } from '../sources/chain-files';
import { looksLikeChain } from '../sources/evm/looks-like-chain';
import { starknetFiles } from '../sources/starknet/files';

export type ChainName = 'starknet' | 'evm';

/** In the order in which they are tried on a file: EVM takes any JSON-RPC reply for its own. */
export const chainFiles: Record<ChainName, ChainFiles> = {
  starknet: starknetFiles,
  evm: {
    options: ['chainId', 'covers', 'address', 'timeFormat', 'encoding', 'sheet'],
    looksLike: looksLikeChain,
    parseChunk: async (chunk, options) =>
      (await import('../sources/evm/parse-chunk')).parseChunk(chunk, options),
  },
};

export const CHAIN_NAMES = Object.keys(chainFiles) as ChainName[];

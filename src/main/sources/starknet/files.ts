import type { ChainFiles } from '../chain-files';
import { sniff } from '../files/chunks';

/** Fields that no other chain has. One alone could be a column of any table. */
const MARKS =
  /"(parent_block_hash|transaction_receipts|starknet_version|sequencer_address|new_root|old_root|state_diff|entry_point_selector|contract_address_salt|continuation_token|keys)"\s*:/g;
const GATEWAY_ERROR = /"code"\s*:\s*"StarknetErrorCode\./;

export const starknetFiles: ChainFiles = {
  options: ['chainId'],
  async looksLike(input, scope) {
    const file = await sniff(input, scope);
    if (file.format !== 'json') return false;
    const text = file.sample.toString('latin1');
    return new Set(Array.from(text.matchAll(MARKS), ([, name]) => name)).size > 1 || GATEWAY_ERROR.test(text);
  },
  parseChunk: async (chunk, options) =>
    (await import('./parse-chunk')).parseChunk(chunk, options.skipBadRows),
  followClues: async (clues) => (await import('./networks')).findNetworks(clues),
};

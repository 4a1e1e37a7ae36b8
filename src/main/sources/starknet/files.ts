import type { ChainFiles } from '../chain-files';
import { sniff } from '../files/chunks';

/** Fields that no other chain has. One alone could be a column of any table. */
const MARKS =
  /"(parent_block_hash|transaction_receipts|starknet_version|sequencer_address|l1_da_mode|resource_bounds|max_fee|new_root|old_root|state_diff|entry_point_selector|contract_address_salt)"\s*:/g;
/** The gateway's errors and lists of events, which are refused with advice of their own. */
const NO_BLOCK = /"code"\s*:\s*"StarknetErrorCode\.|"from_address"\s*:\s*"0x\w+",\s*"keys"\s*:\s*\[/;

export const starknetFiles: ChainFiles = {
  options: ['chainId', 'encoding'],
  async looksLike(input, scope) {
    const file = await sniff(input, scope);
    if (file.format !== 'json') return false;
    const text = file.sample.toString('latin1');
    return new Set(Array.from(text.matchAll(MARKS), ([, name]) => name)).size > 1 || NO_BLOCK.test(text);
  },
  parseChunk: async (chunk, options) =>
    (await import('./parse-chunk')).parseChunk(chunk, options.skipBadRows),
  followClues: async (clues, destination) => (await import('./networks')).findNetworks(clues, destination),
};

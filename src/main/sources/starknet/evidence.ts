// Blocks do not name their network, but the hash of a transaction covers the chain id.
import type { Clue } from '../chain-files';
import type { JsonObject } from '../files/json-document';
import { transactionsOf } from './shapes';

const TYPES: unknown[] = ['INVOKE', 'INVOKE_FUNCTION', 'L1_HANDLER', 'DECLARE'];
const LONGEST_CALLDATA = 200;
/** Older transactions are hashed with Pedersen, which is this much slower than Poseidon. */
const PEDERSEN_COST = 20;

/** Either the hash of the chain's first block, or a transaction whose hash can be worked out again. */
export type Evidence = { cost: number; hash: string; transaction?: JsonObject };

export type Run = Clue & { evidence?: Evidence };

/** Parent hashes tie consecutive blocks together, so the cheapest evidence speaks for them all. */
export function extendRuns(runs: Run[], next: Run): void {
  const last = runs.at(-1);
  const [from, to] = next.blocks;
  if (!last || from < last.blocks[0] || from > last.blocks[1] + 1) return void runs.push(next);
  const cheaper = (next.evidence?.cost ?? Infinity) < (last.evidence?.cost ?? Infinity) ? next : last;
  runs[runs.length - 1] = { ...cheaper, blocks: [last.blocks[0], Math.max(last.blocks[1], to)] };
}

/** The cheapest to check in a block that is known to be sound. */
export function evidenceIn(block: JsonObject): Evidence | undefined {
  if (block.block_number === 0) return { cost: 0, hash: String(block.block_hash) };
  if (block.block_number === 1)
    return { cost: 0, hash: String(block.parent_hash ?? block.parent_block_hash) };
  let best: Evidence | undefined;
  for (const { transaction, receipt } of transactionsOf(block)) {
    const { type, calldata = [], version } = transaction;
    if (!TYPES.includes(type) || !Array.isArray(calldata) || calldata.length > LONGEST_CALLDATA) continue;
    if (type === 'DECLARE' && Number(version) >= 3) continue;
    const cost = (calldata.length + 20) * (Number(version) === 3 ? 1 : PEDERSEN_COST);
    if (cost < (best?.cost ?? Infinity))
      best = { cost, hash: String(receipt.transaction_hash), transaction: { ...transaction, signature: [] } };
  }
  return best;
}

import type { Fact } from '../../engine/store/claims';
import { CHAIN_ID } from '../../kinds/chain/tables';
import type { Clue } from '../chain-files';
import { extendRuns, type Evidence, type Run } from './evidence';

const NETWORKS = ['SN_MAIN', 'SN_SEPOLIA', 'SN_INTEGRATION_SEPOLIA', 'SN_GOERLI'];
const BY_FIRST_BLOCK = new Map([
  [0x47c3637b57c2b079b93c61539950c17e868a28f46cdef28f88521067f21e943n, 'SN_MAIN'],
  [0x5c627d4aeb51280058bed93c7889bce78114d63baad1be0f0aeb32496d5f19cn, 'SN_SEPOLIA'],
]);
/** A check takes up to a few tenths of a second. */
const MOST_CHECKS = 64;

async function networkOf({ hash, transaction }: Evidence): Promise<string | undefined> {
  if (!transaction) return BY_FIRST_BLOCK.get(BigInt(hash));
  const { possibleHashes, spell } = await import('./transaction-hash');
  try {
    const hashesOn = possibleHashes(transaction);
    return NETWORKS.find((name) => hashesOn(spell(name)).includes(BigInt(hash)));
  } catch {
    // These fields are not stored, so a malformed one is no reason to refuse the block.
    return undefined;
  }
}

/** The public networks that an import's blocks are from, as far as they show it. */
export async function findNetworks(clues: Clue[]): Promise<Fact[]> {
  const joined: Run[] = [];
  for (const clue of clues.toSorted((a, b) => a.blocks[0] - b.blocks[0])) extendRuns(joined, clue as Run);
  const runs = joined.filter(({ evidence }) => evidence);
  const checks = Math.min(runs.length, MOST_CHECKS);
  const facts: Fact[] = [];
  for (let check = 0; check < checks; check++) {
    const { evidence, origin } = runs[Math.round((check * (runs.length - 1)) / (checks - 1 || 1))];
    const value = evidence && (await networkOf(evidence));
    if (value) facts.push({ name: CHAIN_ID, value, origin });
  }
  return facts;
}

import { WakelineError } from '../../../shared/errors';
import type { Fact } from '../../engine/store/claims';
import { CHAIN_ID } from '../../kinds/chain/tables';
import { chainFelt } from '../../kinds/starknet/chain-id';
import type { Clue, Destination } from '../chain-files';
import { extendRuns, type Run } from './evidence';

const NETWORKS = ['SN_MAIN', 'SN_SEPOLIA', 'SN_INTEGRATION_SEPOLIA', 'SN_GOERLI'];
const BY_FIRST_BLOCK = new Map([
  [0x47c3637b57c2b079b93c61539950c17e868a28f46cdef28f88521067f21e943n, 'SN_MAIN'],
  [0x5c627d4aeb51280058bed93c7889bce78114d63baad1be0f0aeb32496d5f19cn, 'SN_SEPOLIA'],
]);
/** A check takes up to a few tenths of a second. */
const MOST_CHECKS = 64;

/** The network that a run is shown to be of, or else those that it is shown not to be of. */
type Finding = Run & { network?: string; ruledOut?: string[] };

async function examine(run: Run, networks: string[]): Promise<Finding> {
  if (!run.evidence) return run;
  const { hash, transaction } = run.evidence;
  const found = (network: string | undefined, tried: string[]): Finding =>
    network ? { ...run, network } : { ...run, ruledOut: tried };
  if (!transaction) return found(BY_FIRST_BLOCK.get(BigInt(hash)), [...BY_FIRST_BLOCK.values()]);
  const { possibleHashes } = await import('./transaction-hash');
  try {
    const hashesOn = possibleHashes(transaction);
    return found(
      networks.find((name) => hashesOn(BigInt(chainFelt(name))).includes(BigInt(hash))),
      networks,
    );
  } catch {
    // These fields are not stored, so a malformed one is no reason to refuse the block.
    return run;
  }
}

/** Without its id, only a link shows that two runs are of one private chain. */
function refuseUnlinked(run: Run | undefined, dataset: string): void {
  if (!run) return;
  const cause = `Blocks ${run.blocks.join('..')} are of a private chain, and do not link to the others for "${dataset}".`;
  const fix = 'If all are of one chain, give its id with --chain-id, or add the blocks between them.';
  throw new WakelineError('CONFLICT', `${cause} Nothing was imported. ${fix}`);
}

/** Hashes may be made by rules that are not known here, so `--chain-id` overrules this. */
function refuseStrangers(findings: Finding[], { dataset, blocks, storedId }: Destination): void {
  // The commit checks the links of such a run.
  const touchesStored = ({ blocks: [from, to] }: Run): boolean =>
    blocks.some(([first, last]) => from <= last + 1 && first <= to + 1);
  const recognised = findings.filter((each) => each.network);
  const network = storedId ?? recognised.at(0)?.network;
  if (!network) {
    const apart = findings.filter((each) => each.ruledOut && !touchesStored(each));
    return refuseUnlinked(apart.at(blocks.length > 0 ? 0 : 1), dataset);
  }
  const refuse = (cause: string): never => {
    const fix = `Import them into another dataset. If all are of ${network}, say so with --chain-id ${network}.`;
    throw new WakelineError('CONFLICT', `${cause} Nothing was imported. ${fix}`);
  };
  const stranger = findings.find((each) => each.ruledOut?.includes(network) && !touchesStored(each));
  if (stranger)
    refuse(
      `By their hashes, blocks ${stranger.blocks.join('..')} are not of ${network}, as the others for "${dataset}" are.`,
    );
  if (!storedId && blocks.length > 0 && !recognised.some(touchesStored))
    refuse(`These blocks are of ${network}, which those in "${dataset}" are not known to be.`);
}

/** The networks that an import's blocks are from, as far as they show it. */
export async function findNetworks(clues: Clue[], destination: Destination): Promise<Fact[]> {
  const joined: Run[] = [];
  for (const clue of clues.toSorted((a, b) => a.blocks[0] - b.blocks[0])) extendRuns(joined, clue as Run);
  const runs = joined.filter(({ evidence }) => evidence);
  const checks = Math.min(runs.length, MOST_CHECKS);
  const { storedId, statedId } = destination;
  const networks = [...new Set([storedId ?? [], NETWORKS].flat())];
  const findings: Finding[] = [];
  for (let check = 0; check < checks; check++)
    findings.push(await examine(runs[Math.round((check * (runs.length - 1)) / (checks - 1 || 1))], networks));
  if (statedId === undefined) refuseStrangers(findings, destination);
  return findings.flatMap(({ network: value, origin }) => (value ? { name: CHAIN_ID, value, origin } : []));
}

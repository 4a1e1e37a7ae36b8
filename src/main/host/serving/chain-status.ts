import { WakelineError } from '../../../shared/errors';
import type { ChainStatus } from '../../../shared/serving';
import { findRow } from '../../engine/query/lookup';
import type { Version } from '../../engine/query/version';
import { dialectOf, kinds } from '../kinds';
import { boundsOf } from './chain-bounds';

async function headOf(version: Version, number: number): Promise<ChainStatus['head']> {
  const { record, schema } = version;
  // Each kind spells its hashes in its own way.
  const matches = await kinds[record.kind].resolve(version, String(number), dialectOf(record));
  const hash = matches.find(({ kind, blockNumber }) => kind === 'block' && blockNumber === number)?.hash;
  return { number, hash: hash ?? null, time: findRow(version, [number])?.number(schema.time.column) ?? null };
}

export async function chainStatus(version: Version): Promise<ChainStatus> {
  const { record, span } = version;
  if (record.log) throw new WakelineError('NOT_FOUND', `"${record.name}" is a log, which has no blocks.`);
  const head = span ? await headOf(version, span[1]) : null;
  let finalized = record.finalized ?? null;
  // While a follower catches up, all that it has stored is final.
  if (finalized && finalized.number > (head?.number ?? -1))
    finalized = head?.hash ? { number: head.number, hash: head.hash } : null;
  return {
    kind: kinds[record.kind].name,
    firstBlock: boundsOf(version)?.[0] ?? null,
    head,
    finalized,
    retention: record.retention ?? null,
  };
}

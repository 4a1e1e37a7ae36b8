import { findKey, findRow } from '../../engine/query/lookup';
import type { Version } from '../../engine/query/version';
import { StoredRow } from '../../engine/store/stored-row';
import { blockNumberOf, headOf, missingHistory, type BlockName } from './eth-params';
import type { Reading } from './open-replies';

export async function rowWithHash(
  { version, pace }: Reading,
  table: number,
  hash: Buffer,
): Promise<StoredRow | undefined> {
  const hit = (await findKey(version, hash, pace)).find((each) => each.table === table);
  return hit && new StoredRow(hit.segment, table, hit.row);
}

/** Nothing for a block that is still to come. One that the chain has and the store lacks is an error. */
export function blockNamed(version: Version, name: BlockName): StoredRow | undefined {
  const number = blockNumberOf(version, name);
  const row = findRow(version, [number]);
  if (row || number > headOf(version)) return row;
  throw missingHistory(version, 'the header of', [[number, number]]);
}

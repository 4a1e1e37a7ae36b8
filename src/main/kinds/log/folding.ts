import type { Version } from '../../engine/query/version';
import { mapBytes } from '../../engine/store/batch-kernels';
import { ValueSet } from '../../engine/store/value-set';
import { CASE } from './schema';

export function foldId(id: Buffer): Buffer {
  return Buffer.from(id.toString().toLowerCase());
}

/** The distinct case ids, as they are and folded. It reads only the dictionaries on this disk, and holds every id in memory. */
export function countIds({ segments }: Version): { exact: number; folded: number } {
  const columns = segments
    .filter(({ isLocal }) => isLocal)
    .map((segment) => segment.open().column(CASE.table, CASE.column));
  const [exact, folded] = [new ValueSet(), new ValueSet()];
  for (const column of columns) if (column.type === 'coded') exact.codesOf(column.dictionary.values.all());
  folded.codesOf(mapBytes(exact.values, foldId));
  return { exact: exact.length, folded: folded.length };
}

import type { Version } from '../../engine/query/version';
import { concatBytes, gatherBytes, mapBytes } from '../../engine/store/batch-kernels';
import { findDistinct } from '../../engine/store/dictionary';
import { CASE } from './schema';

export function foldId(id: Buffer): Buffer {
  return Buffer.from(id.toString().toLowerCase());
}

/** The distinct case ids, as they are and folded. It reads only the dictionaries on this disk, and holds every id in memory. */
export function countIds({ segments }: Version): { exact: number; folded: number } {
  const columns = segments
    .filter(({ isLocal }) => isLocal)
    .map((segment) => segment.open().column(CASE.table, CASE.column));
  const all = concatBytes(
    columns.flatMap((column) => (column.type === 'coded' ? column.dictionary.values.all() : [])),
  );
  const { firstRows, prints } = findDistinct(all);
  const ids = gatherBytes(all, firstRows.subarray(0, prints.length));
  return { exact: prints.length, folded: findDistinct(mapBytes(ids, foldId)).prints.length };
}

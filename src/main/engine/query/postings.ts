// A column that is scanned again and again is turned around in the cache: for each code, the rows that have it.
import { firstWhere } from '../../../shared/ranges';
import { borrow, withArena } from '../store/arena';
import { groupBy } from '../store/batch-kernels';
import { Derived } from '../store/derived';
import { isConsecutive } from '../store/row-numbers';
import type { CodedColumn } from '../store/segment-reader';

/** Fewer rows than this share are no scan. */
const SCAN_SHARE = 1 / 4;

interface Postings {
  rows: Uint16Array | Uint32Array;
  /** Where each code's rows start. */
  offsets: Uint32Array;
  byteLength: number;
}

const allPostings = new Derived<CodedColumn, Postings>();

function invert({ codes, dictionary }: CodedColumn): Postings {
  const { order, offsets } = groupBy(codes.all(), dictionary.values.length + 1);
  const rows = order.length > 2 ** 16 ? order.slice() : new Uint16Array(order);
  return { rows, offsets, byteLength: rows.byteLength + offsets.byteLength };
}

/** Those of the rows that have the code, on loan. Undefined if testing each is the better way. */
export function rowsWithCode(column: CodedColumn, code: number, rows: Uint32Array): Uint32Array | undefined {
  const { codes } = column;
  if (!isConsecutive(rows)) return undefined;
  // A column that is still in the cache has been scanned before, and there is room to keep it.
  const postings =
    rows.length >= codes.length * SCAN_SHARE && codes.isCached
      ? allPostings.get(codes.storage, column, () => withArena(() => invert(column)))
      : allPostings.peek(codes.storage, column);
  if (!postings) return undefined;
  const all = postings.rows.subarray(postings.offsets[code], postings.offsets[code + 1]);
  const from = firstWhere(all.length, (at) => all[at] >= rows[0]);
  const to = firstWhere(all.length, (at) => all[at] >= rows[0] + rows.length);
  const kept = borrow(Uint32Array, to - from);
  kept.set(all.subarray(from, to));
  return kept;
}

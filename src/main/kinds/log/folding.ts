import type { Version } from '../../engine/query/version';
import { bytesAt } from '../../engine/store/batch';
import { mapBytes } from '../../engine/store/batch-kernels';
import type { ColumnRef } from '../../engine/store/schema';
import { ValueSet } from '../../engine/store/value-set';

const MAY_HIDE = /^ | $| {2}|[^ -~]/;

export function foldId(id: Buffer): Buffer {
  return Buffer.from(id.toString().toLowerCase());
}

/** It reads only the dictionaries on this disk, and holds every value in memory. */
export function distinctValues({ segments }: Version, { table, column }: ColumnRef): ValueSet {
  const columns = segments.filter(({ isLocal }) => isLocal).map((each) => each.open().column(table, column));
  const values = new ValueSet();
  for (const each of columns) if (each.type === 'coded') values.codesOf(each.dictionary.values.all());
  return values;
}

export function countFolded(ids: ValueSet): number {
  const folded = new ValueSet();
  folded.codesOf(mapBytes(ids.values, foldId));
  return folded.length;
}

/** The values that show as another one does, but for their spaces or the encoding of their accents. */
export function lookalikes({ values, length }: ValueSet): string[] {
  const texts = Array.from({ length }, (_, row) => String(bytesAt(values, row)));
  const odd = texts.filter((text) => MAY_HIDE.test(text));
  if (odd.length === 0) return [];
  const all = new Set(texts);
  return odd.filter((text) => {
    const shown = text.normalize().replace(/\s+/g, ' ').trim();
    return shown !== text && all.has(shown);
  });
}

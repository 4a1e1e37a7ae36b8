// A segment's distinct values, sorted by fingerprint. A value's code is its position + 1, and 0 is null.
// The first fingerprint of each page is kept apart, so that a value's code is found in one page.
import { firstWhere } from '../../../shared/ranges';
import type { BytesColumn } from './batch';
import { concatBytes, gatherBytes, rowsHolding, sameBytes } from './batch-kernels';
import { BytesReader, writeBytes, type BytesLayout } from './bytes-column';
import { fencesOf, fingerprint, sortByFingerprint } from './fingerprint';
import { NumberReader, writeNumbers, type NumberLayout } from './number-column';
import type { PageWriter } from './paged-file';
import { consecutive } from './row-numbers';
import type { ByteSource, Storage } from './storage';

export interface DictionaryLayout {
  values: BytesLayout;
  fences: NumberLayout;
}

/** Writes one dictionary for all `columns`, and returns the codes of each. */
export function writeDictionary(
  writer: PageWriter,
  columns: BytesColumn[],
  pageRows: number,
): { layout: DictionaryLayout; codes: Uint32Array[] } {
  const all = concatBytes(columns);
  const { ids, firstRows, prints } = findDistinct(all);
  const [sortedPrints, sortedIds] = sortByFingerprint(prints, consecutive(0, prints.length).slice());
  const codeOf = new Uint32Array(prints.length + 1);
  for (let position = 0; position < sortedIds.length; position++)
    codeOf[sortedIds[position] + 1] = position + 1;
  for (let row = 0; row < ids.length; row++) ids[row] = codeOf[ids[row]];

  const sorted = gatherBytes(
    all,
    sortedIds.map((id) => firstRows[id]),
  );
  // A hit reads several values, each from another page, so these pages are half the usual size.
  const values = writeBytes(writer, sorted, Math.ceil(pageRows / 2));
  const fences = writeNumbers(writer, fencesOf(sortedPrints, values.pageRows), pageRows);
  let end = 0;
  const codes = columns.map(({ valid }) => ids.subarray(end, (end += valid.length)));
  return { layout: { values, fences }, codes };
}

/** Numbers the distinct values from 1 in order of appearance. */
export function findDistinct(column: BytesColumn): {
  ids: Uint32Array;
  firstRows: Uint32Array;
  prints: Uint32Array;
} {
  const { offsets, data, valid } = column;
  const ids = new Uint32Array(valid.length);
  const firstRows = new Uint32Array(valid.length);
  const prints = new Uint32Array(valid.length);
  const slots = new Uint32Array(2 ** Math.ceil(Math.log2(valid.length * 1.5 + 1)));
  const mask = slots.length - 1;
  let count = 0;
  for (let row = 0; row < valid.length; row++) {
    if (!valid[row]) continue;
    const print = fingerprint(data, offsets[row], offsets[row + 1]);
    let slot = print & mask;
    for (let id = slots[slot]; id !== 0; id = slots[slot]) {
      if (prints[id - 1] === print && sameBytes(column, firstRows[id - 1], row)) break;
      slot = (slot + 1) & mask;
    }
    if (slots[slot] === 0) {
      firstRows[count] = row;
      prints[count] = print;
      slots[slot] = ++count;
    }
    ids[row] = slots[slot];
  }
  return { ids, firstRows, prints: prints.subarray(0, count) };
}

export class Dictionary {
  readonly values: BytesReader;
  private readonly fences: NumberReader<Uint32Array>;

  constructor(storage: Storage, source: ByteSource, layout: DictionaryLayout) {
    this.values = new BytesReader(storage, source, layout.values);
    this.fences = new NumberReader(storage, source, layout.fences, Uint32Array);
  }

  /** The fingerprint of each value, in the order of the codes. */
  prints(): Uint32Array {
    const { offsets, data, valid } = this.values.all();
    const prints = new Uint32Array(valid.length);
    for (let row = 0; row < prints.length; row++)
      prints[row] = fingerprint(data, offsets[row], offsets[row + 1]);
    return prints;
  }

  valueOf(code: number): Buffer | null {
    return code === 0 ? null : this.values.at(code - 1);
  }

  codeOf(value: Buffer): number | undefined {
    const { values } = this;
    const fences = this.fences.all();
    const print = fingerprint(value);
    const first = Math.max(0, firstWhere(fences.length, (page) => fences[page] >= print) - 1);
    for (let page = first; page < fences.length && fences[page] <= print; page++) {
      const [row] = rowsHolding(values.page(page), value);
      if (row !== undefined) return page * values.pageRows + row + 1;
    }
    return undefined;
  }
}

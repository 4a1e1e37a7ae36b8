// A segment's distinct values, sorted by fingerprint. A value's code is its position + 1, and 0 is null.
// The first fingerprint of each page is kept apart, so that a value's code is found in one page.
import { firstWhere } from '../../../shared/ranges';
import { borrow } from './arena';
import type { BytesColumn } from './batch';
import { gatherBytes, rowsHolding } from './batch-kernels';
import { BytesReader, writeBytes, type BytesLayout } from './bytes-column';
import { fencesOf, fingerprint, fingerprints, sortByFingerprint } from './fingerprint';
import { NumberReader, writeNumbers, type NumberLayout } from './number-column';
import type { PageWriter } from './paged-file';
import { consecutive } from './row-numbers';
import type { ByteSource, Storage } from './storage';
import { ValueSet } from './value-set';

export interface DictionaryLayout {
  values: BytesLayout;
  fences: NumberLayout;
}

/** Used for one dictionary after another, since fresh memory costs more than filling it. */
const distinct = new ValueSet();

/** Codes all `columns` by one list of distinct values, on loan until the next call. */
export function codeTogether(columns: BytesColumn[]): { values: BytesColumn; codes: Uint32Array[] } {
  distinct.clear();
  const codes = columns.map((column) => distinct.codesOf(column));
  return { values: distinct.values, codes };
}

/** Writes distinct values. Returns, on loan, the code of each by its position + 1. */
export function writeDictionary(
  writer: PageWriter,
  unsorted: BytesColumn,
  pageRows: number,
): { layout: DictionaryLayout; codeOf: Uint32Array } {
  const { length } = unsorted.valid;
  const [prints, order] = sortByFingerprint(fingerprints(unsorted), consecutive(0, length).slice());
  const codeOf = borrow(Uint32Array, length + 1).fill(0, 0, 1);
  for (let position = 0; position < length; position++) codeOf[order[position] + 1] = position + 1;

  // A hit reads several values, each from another page, so these pages are half the usual size.
  const values = writeBytes(writer, gatherBytes(unsorted, order), Math.ceil(pageRows / 2));
  const fences = writeNumbers(writer, fencesOf(prints, values.pageRows), pageRows);
  return { layout: { values, fences }, codeOf };
}

export class Dictionary {
  readonly values: BytesReader;
  private readonly fences: NumberReader<Uint32Array>;

  constructor(storage: Storage, source: ByteSource, layout: DictionaryLayout) {
    this.values = new BytesReader(storage, source, layout.values);
    this.fences = new NumberReader(storage, source, layout.fences, Uint32Array);
  }

  /** The fingerprint of each value, in the order of the codes, on loan. */
  prints(): Uint32Array {
    return fingerprints(this.values.all());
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

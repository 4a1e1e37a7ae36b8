// Fingerprints with a number each, as three number columns: the sorted fingerprints, their numbers, and the first
// fingerprint of each page.
import { firstWhere } from '../../../shared/ranges';
import { fencesOf } from '../store/fingerprint';
import { NumberReader, writeNumbers, type NumberLayout } from '../store/number-column';
import type { PageWriter } from '../store/paged-file';
import type { ByteSource, Storage } from '../store/storage';

export type PrintTableLayout = Record<'prints' | 'payloads' | 'fences', NumberLayout>;

export function writePrintTable(
  writer: PageWriter,
  [prints, payloads]: [sorted: Uint32Array, Uint32Array],
  pageRows: number,
): PrintTableLayout {
  return {
    prints: writeNumbers(writer, prints, pageRows),
    payloads: writeNumbers(writer, payloads, pageRows),
    fences: writeNumbers(writer, fencesOf(prints, pageRows), pageRows),
  };
}

export class PrintTable {
  private readonly prints: NumberReader<Uint32Array>;
  private readonly payloads: NumberReader<Uint32Array>;
  private readonly fences: NumberReader<Uint32Array>;
  private readonly pageRows: number;

  constructor(storage: Storage, source: ByteSource, layout: PrintTableLayout) {
    this.prints = new NumberReader(storage, source, layout.prints, Uint32Array);
    this.payloads = new NumberReader(storage, source, layout.payloads, Uint32Array);
    this.fences = new NumberReader(storage, source, layout.fences, Uint32Array);
    this.pageRows = layout.prints.pageRows;
  }

  /** Visits the entries whose fingerprints lie from `first` to `last`. */
  each(first: number, last: number, visit: (print: number, payload: number) => void): void {
    const { prints, payloads, pageRows } = this;
    const fences = this.fences.all();
    const start = Math.max(0, firstWhere(fences.length, (page) => fences[page] >= first) - 1) * pageRows;
    let row =
      start + firstWhere(Math.min(pageRows, prints.length - start), (at) => prints.at(start + at) >= first);
    for (; row < prints.length && prints.at(row) <= last; row++) visit(prints.at(row), payloads.at(row));
  }
}

import type { BytesColumn } from '../../engine/store/batch';
import { copyBytes, viewOf } from '../text-bytes';

/** Encoded events: columns with a value for each. A column's data starts with its first value, whatever the offset. */
export type Cells = BytesColumn[];

export const lengthOf = (cells: Cells): number => cells[0].valid.length;

export const bytesOf = (cells: Cells): number =>
  cells.reduce((sum, { data, valid }) => sum + data.length + valid.length * 5, 0);

/** Shares their memory. */
export function sliceCells(cells: Cells, from: number, to: number): Cells {
  return cells.map(({ offsets, data, valid }) => ({
    offsets: offsets.subarray(from, to + 1),
    data: data.subarray(offsets[from] - offsets[0], offsets[to] - offsets[0]),
    valid: valid.subarray(from, to),
  }));
}

/** Stretches of rows from several sources, put end to end. */
export class Splice {
  length = 0;
  private readonly sources: Cells[] = [];
  /** For each stretch: its source, its first row, and the row after its last. */
  private readonly stretches: number[] = [];

  /** Returns the number by which `add` knows it. */
  open(source: Cells): number {
    return this.sources.push(source) - 1;
  }

  add(source: number, from: number, to: number): void {
    this.stretches.push(source, from, to);
    this.length += to - from;
  }

  /** In memory of their own, with offsets from 0. */
  finish(): Cells {
    return this.sources[0].map((_, at) => this.column(this.sources.map((source) => source[at])));
  }

  private column(sources: BytesColumn[]): BytesColumn {
    const { stretches, length } = this;
    const offsets = new Int32Array(length + 1);
    const valid = new Uint8Array(length);
    for (let at = 0, row = 0; at < stretches.length; at += 3) {
      const source = sources[stretches[at]];
      const shift = offsets[row] - source.offsets[stretches[at + 1]];
      for (let from = stretches[at + 1], to = stretches[at + 2]; from < to; from++) {
        valid[row] = source.valid[from];
        offsets[++row] = source.offsets[from + 1] + shift;
      }
    }
    const data = Buffer.allocUnsafeSlow(offsets[length]);
    const target = viewOf(data);
    const views = sources.map((source) => viewOf(source.data));
    for (let at = 0, end = 0; at < stretches.length; at += 3) {
      const bounds = sources[stretches[at]].offsets;
      const size = bounds[stretches[at + 2]] - bounds[stretches[at + 1]];
      copyBytes(views[stretches[at]], bounds[stretches[at + 1]] - bounds[0], size, target, end);
      end += size;
    }
    return { offsets, data, valid };
  }
}

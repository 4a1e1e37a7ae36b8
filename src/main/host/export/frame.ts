import type { Dimension } from '../../engine/query/dimension';
import { borrow } from '../../engine/store/arena';
import type { BytesColumn } from '../../engine/store/batch';
import { nullBytes, renumber } from '../../engine/store/batch-kernels';
import type { BytesReader } from '../../engine/store/bytes-column';
import { consecutive } from '../../engine/store/row-numbers';
import { eventTable, type ColumnRef } from '../../engine/store/schema';
import type { Segment } from '../../engine/store/segment';
import type { SegmentReader } from '../../engine/store/segment-reader';
import { readValues } from '../../engine/store/segment-rows';
import type { TextBytes } from '../text-bytes';
import { spell, spellStrings, type Texts } from './texts';

/** Beyond this share of a column's values, reading all of them is quicker than picking. */
const DENSE_SHARE = 1 / 64;

/** For each event a code, which is 0 or else 1 + a position in `used`. */
interface Picks {
  codes: Uint32Array;
  used: Uint32Array;
}

/** The values that some events have. `used` are positions in `values`. */
export interface Stored extends Picks {
  values: BytesColumn;
}

export type BytesWriter = (data: Buffer, from: number, to: number) => void;

/** Where a code's value is among the stored ones, or -1 if it is null. */
export function positionOf({ used, values }: Stored, code: number): number {
  return code > 0 && values.valid[used[code - 1]] ? used[code - 1] : -1;
}

function withValues({ codes, used }: Picks, reader: BytesReader): Stored {
  if (used.length > reader.length * DENSE_SHARE) return { codes, used, values: reader.all() };
  return { codes, used: consecutive(0, used.length), values: readValues(reader, used) };
}

/** Some events of one segment, in any order, read a column at a time. All that it gives is on loan. */
export class Frame {
  readonly length: number;
  private readonly reader: SegmentReader;
  private readonly events: number;
  private readonly known = new Map<unknown, unknown>();

  constructor(
    private readonly segment: Segment,
    private readonly rows: Uint32Array,
    readonly out: TextBytes,
  ) {
    this.length = rows.length;
    this.reader = segment.open();
    this.events = eventTable(segment.schema);
  }

  /** What several columns need is worked out once. */
  once<T>(key: unknown, make: () => T): T {
    if (!this.known.has(key)) this.known.set(key, make());
    return this.known.get(key) as T;
  }

  /** The rows of `table` that are, or are above, the events. */
  holders(table: number): Picks {
    return this.once(table, () => {
      if (table === this.events) return { codes: consecutive(1, this.length), used: this.rows };
      const above = this.reader.ancestors(this.events, this.rows, table);
      const codes = borrow(Uint32Array, this.length);
      for (let at = 0; at < codes.length; at++) codes[at] = above[at] + 1;
      return renumber(codes, this.segment.entry.storedRows[table]);
    });
  }

  /** By the codes of the holders in `table`, which is that of the column or one below it. */
  numbers(ref: ColumnRef, table = ref.table): Float64Array {
    const { used } = this.holders(table);
    const column = this.reader.column(ref.table, ref.column);
    const numbers = borrow(Float64Array, used.length + 1);
    if (column.type !== 'number') return numbers.fill(NaN);
    numbers[0] = NaN;
    numbers.set(column.values.gather(this.reader.ancestors(table, used, ref.table)), 1);
    return numbers;
  }

  has({ table, column }: ColumnRef): boolean {
    return this.reader.column(table, column).type !== 'null';
  }

  stored(ref: ColumnRef): Stored {
    return this.once(`${ref.table}.${ref.column}`, () => {
      const column = this.reader.column(ref.table, ref.column);
      if (column.type === 'bytes') return withValues(this.holders(ref.table), column.values);
      if (column.type !== 'coded') {
        const codes = borrow(Uint32Array, this.length).fill(0);
        return { codes, used: consecutive(0, 0), values: nullBytes(0) };
      }
      const { values } = column.dictionary;
      const codes = column.codes.gather(this.reader.ancestors(this.events, this.rows, ref.table));
      return withValues(renumber(codes, values.length), values);
    });
  }

  along(dimension: Dimension): Stored {
    return this.once(dimension, () => {
      const rising = this.rows.toSorted();
      const { codes, values } = dimension(this.segment, rising);
      const byRow = borrow(Uint32Array, rising[this.length - 1] + 1);
      for (let at = 0; at < rising.length; at++) byRow[rising[at]] = codes[at];
      for (let at = 0; at < rising.length; at++) rising[at] = byRow[this.rows[at]];
      return { ...renumber(rising, values.valid.length), values };
    });
  }

  /** `write` puts a value into `out`. */
  spell(stored: Stored, write: BytesWriter): Texts {
    const { offsets, data } = stored.values;
    const values = spell(this.out, stored.used.length + 1, (code) => {
      const at = positionOf(stored, code);
      if (at >= 0) write(data, offsets[at], offsets[at + 1]);
      return at >= 0;
    });
    return { codes: stored.codes, values };
  }

  name(stored: Stored, nameOf: (value: Buffer | null) => string | null | undefined): Texts {
    const { offsets, data } = stored.values;
    const values = spellStrings(this.out, stored.used.length + 1, (code) => {
      const at = positionOf(stored, code);
      return nameOf(at < 0 ? null : data.subarray(offsets[at], offsets[at + 1]));
    });
    return { codes: stored.codes, values };
  }
}

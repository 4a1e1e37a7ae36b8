import type { BytesBuilder, RowsBuilder } from '../../engine/store/batch-builder';
import { NO_CELL, type Detail, type Layout, type ValueType } from './layout';
import { BadRow, type Report } from '../files/report';
import { spelledTimes, type ReadTime } from './spelled-times';
import {
  ADDRESS_BYTES,
  asWhole,
  HASH_BYTES,
  isAbsent,
  isEmptyBytes,
  putAmount,
  putBytes,
  show,
  toCount,
  toFlag,
  toTransactionType,
} from './values';

const MEND = 'Mend the row, or choose to skip bad rows (--skip-bad-rows).';

const EXPECTED: Record<ValueType | 'time', string> = {
  hash: `${HASH_BYTES} bytes of hex`,
  address: `an address (${ADDRESS_BYTES} bytes of hex)`,
  bytes: 'whole bytes of hex',
  amount: 'an exact whole number (amounts are in wei, with no point or exponent)',
  count: 'a whole number in plain digits or hex',
  flag: '1, 0, true or false',
  'transaction type': 'a transaction type',
  time: 'seconds since 1970 or a date with its time of day (--time-format takes other spellings)',
};

const WIDTHS = { hash: HASH_BYTES, address: ADDRESS_BYTES };
const NUMBER_READERS = { count: toCount, flag: toFlag, 'transaction type': toTransactionType };

/** The row being read. It decides what a malformed cell costs: the row, or only the field. */
export class Cells {
  layout!: Layout;
  values: readonly unknown[] = [];
  line = 0;
  private readonly readTime: ReadTime;

  constructor(
    private readonly report: Report,
    timeFormat?: string,
  ) {
    this.readTime = spelledTimes(report.place, timeFormat);
  }

  /** A part of the row's key. `inherited` is what the record around it says, or NaN. */
  key(cell: number, noun: string, inherited: number): number {
    const value = this.values[cell];
    const key = toCount(value);
    if (!Number.isNaN(key)) return key;
    if (!isAbsent(value)) throw this.malformed(cell, value, 'count');
    if (!Number.isNaN(inherited)) return inherited;
    const { kind } = this.layout;
    if (cell === NO_CELL) throw new BadRow(`the ${kind} has no ${noun}. Export it again with that field.`);
    throw new BadRow(`the ${kind} has no ${noun}, so it is pending or incomplete. ${MEND}`);
  }

  /** Returns whether there was a value. */
  identifier(
    column: BytesBuilder,
    row: number,
    cell: number,
    type: 'hash' | 'address',
    value: unknown,
  ): boolean {
    if (isAbsent(value) || isEmptyBytes(value)) return false;
    if (putBytes(column, row, value, WIDTHS[type])) return true;
    throw this.malformed(cell, value, type);
  }

  data(column: BytesBuilder, row: number, cell: number): void {
    const value = this.values[cell];
    if (!isAbsent(value) && !putBytes(column, row, value)) throw this.malformed(cell, value, 'bytes');
  }

  /** An optional number, or NaN. */
  number(cell: number, type: 'time' | keyof typeof NUMBER_READERS, value = this.values[cell]): number {
    if (isAbsent(value)) return NaN;
    const number =
      type === 'time'
        ? this.readTime(value, this.layout.names[cell], this.line)
        : NUMBER_READERS[type](value);
    if (Number.isNaN(number)) this.noteMalformed(cell, type);
    return number;
  }

  detail(table: RowsBuilder, row: number, { column, type, cell }: Detail): void {
    const value = this.values[cell];
    if (isAbsent(value)) return;
    if (type === 'hash' || type === 'address') {
      if (!isEmptyBytes(value) && !putBytes(table.bytes[column], row, value, WIDTHS[type]))
        this.noteMalformed(cell, type);
    } else if (type === 'bytes' || type === 'amount') {
      const put = type === 'bytes' ? putBytes : putAmount;
      if (!put(table.bytes[column], row, type === 'amount' ? asWhole(column, value) : value))
        this.noteMalformed(cell, type);
    } else {
      table.numbers[column].set(row, this.number(cell, type, asWhole(column, value)));
    }
  }

  bad(cause: string): BadRow {
    return new BadRow(`${cause} ${MEND}`);
  }

  private malformed(cell: number, value: unknown, type: ValueType): BadRow {
    return this.bad(`${this.describe(cell, value, type)}.`);
  }

  private noteMalformed(cell: number, type: ValueType | 'time'): void {
    const { kind, names } = this.layout;
    const describe = (): string => `${this.describe(cell, this.values[cell], type)}, so it was left empty.`;
    this.report.note(`malformed ${kind} ${names[cell]}`, this.line, describe);
  }

  private describe(cell: number, value: unknown, type: ValueType | 'time'): string {
    return `${this.layout.names[cell]} ${show(value)} is not ${EXPECTED[type]}`;
  }
}

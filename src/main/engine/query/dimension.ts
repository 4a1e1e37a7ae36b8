import { borrow, withArena } from '../store/arena';
import { bytesAt, type BytesColumn, type Coded } from '../store/batch';
import { BytesBuilder } from '../store/batch-builder';
import { concatBytes, mapBytes, nullBytes, renumber } from '../store/batch-kernels';
import { consecutive } from '../store/row-numbers';
import { eventTable, type ColumnRef } from '../store/schema';
import type { Segment } from '../store/segment';
import { readValues } from '../store/segment-rows';
import type { StoredRow } from '../store/stored-row';
import type { Predicate } from './predicate';
import { sieveFor, without } from './sieve';

/** A value for each event, such as its case or its activity. Rows come in rising order; `codes` are on loan. */
export type Dimension = (segment: Segment, rows: Uint32Array) => Coded;

/** So few are sooner taken all than picked, unless the events are very few. */
const FEW_VALUES = 1024;

export function valueOf({ values }: Coded, code: number): Buffer | null {
  return code === 0 ? null : bytesAt(values, code - 1);
}

export function columnDimension({ table, column: name }: ColumnRef): Dimension {
  return (segment, rows) => {
    const reader = segment.open();
    const column = reader.column(table, name);
    const holders = reader.ancestors(eventTable(segment.schema), rows, table);
    if (column.type === 'bytes')
      return { codes: consecutive(1, rows.length), values: readValues(column.values, holders) };
    if (column.type !== 'coded')
      return { codes: borrow(Uint32Array, rows.length).fill(0), values: nullBytes(0) };

    const stored = column.codes.gather(holders);
    const { values } = column.dictionary;
    if (rows.length * (values.length <= FEW_VALUES ? 8 : 1) >= values.length)
      return { codes: stored, values: values.all() };
    // Fewer events than values: only those that they have are read.
    const { codes, used } = renumber(stored, values.length);
    return { codes, values: readValues(values, used) };
  };
}

export function mapDimension(dimension: Dimension, change: (value: Buffer) => Buffer | null): Dimension {
  return (segment, rows) => {
    const { codes, values } = dimension(segment, rows);
    return { codes, values: mapBytes(values, change) };
  };
}

/** Both values, end to end. */
export function joinDimensions(first: Dimension, second: Dimension): Dimension {
  return (segment, rows) => {
    const [a, b] = [first(segment, rows), second(segment, rows)];
    const builder = new BytesBuilder();
    const codeOf = new Map<number, number>();
    const codes = borrow(Uint32Array, rows.length);
    for (let i = 0; i < rows.length; i++) {
      const pair = a.codes[i] * (b.values.valid.length + 1) + b.codes[i];
      let code = codeOf.get(pair);
      if (code === undefined) {
        builder.set(
          codeOf.size,
          Buffer.concat([valueOf(a, a.codes[i]), valueOf(b, b.codes[i])].filter((part) => !!part)),
        );
        codeOf.set(pair, (code = codeOf.size + 1));
      }
      codes[i] = code;
    }
    return { codes, values: builder.finish(codeOf.size) };
  };
}

/** Each event takes its value from the first rule that it matches. */
export function switchDimension(rules: { when: Predicate; use: Dimension }[]): Dimension {
  return (segment, rows) => {
    const codes = borrow(Uint32Array, rows.length).fill(0);
    const parts: BytesColumn[] = [];
    let rest = rows;
    let before = 0;
    for (const rule of rules) {
      const matches = sieveFor(rule.when, segment)(rest);
      if (matches.length === 0) continue;
      const part = rule.use(segment, matches);
      for (let i = 0, at = 0; at < matches.length; i++) {
        if (rows[i] !== matches[at]) continue;
        codes[i] = part.codes[at] && before + part.codes[at];
        at++;
      }
      parts.push(part.values);
      before += part.values.valid.length;
      rest = without(rest, matches);
    }
    return { codes, values: concatBytes(parts) };
  };
}

/** The events whose value passes the test. */
export function havingValue(dimension: Dimension, test: (value: Buffer | null) => boolean): Predicate {
  const sieve = (segment: Segment, rows: Uint32Array): Uint32Array => {
    const coded = dimension(segment, rows);
    const verdicts: boolean[] = [];
    return rows.filter((_, i) => (verdicts[coded.codes[i]] ??= test(valueOf(coded, coded.codes[i]))));
  };
  return { op: 'computed', sieve: (segment) => (rows) => sieve(segment, rows) };
}

/** The values of events from any segments, in any order. */
export function valuesOf(dimension: Dimension, events: StoredRow[]): (Buffer | null)[] {
  const values = events.map((): Buffer | null => null);
  const bySegment = new Map<Segment, number[]>();
  events.forEach(({ segment }, at) => bySegment.get(segment)?.push(at) ?? bySegment.set(segment, [at]));
  for (const [segment, positions] of bySegment) {
    positions.sort((a, b) => events[a].row - events[b].row);
    withArena(() => {
      const coded = dimension(
        segment,
        Uint32Array.from(positions, (at) => events[at].row),
      );
      positions.forEach((at, i) => (values[at] = valueOf(coded, coded.codes[i])));
    });
  }
  return values;
}

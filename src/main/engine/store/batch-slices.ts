import { firstWhere } from '../../../shared/ranges';
import { borrow } from './arena';
import { byteSize, type Batch, type BytesColumn, type Rows } from './batch';
import { concatBytes, concatNumbers, gatherBytes, gatherNumbers, nullBytes } from './batch-kernels';
import { consecutive } from './row-numbers';
import { fill, type Settings } from './settings';

function mapValues<T>(columns: Record<string, T>, change: (column: T) => T): Record<string, T> {
  return Object.fromEntries(Object.entries(columns).map(([name, column]) => [name, change(column)]));
}

function mapRows(
  rows: Rows,
  changeNumbers: (column: Float64Array) => Float64Array,
  changeBytes: (column: BytesColumn) => BytesColumn,
): Rows {
  const origins = changeNumbers(rows.origins);
  return {
    length: origins.length,
    keys: rows.keys.map(changeNumbers),
    origins,
    numbers: mapValues(rows.numbers, changeNumbers),
    bytes: mapValues(rows.bytes, changeBytes),
  };
}

export function concatRows(parts: Rows[]): Rows {
  const filled = parts.filter(({ length }) => length > 0);
  if (filled.length <= 1) return filled[0] ?? parts[0];
  const origins = concatNumbers(filled.map((part) => part.origins));
  const keys = filled[0].keys.map((_, level) => concatNumbers(filled.map((part) => part.keys[level])));
  const all: Rows = { length: origins.length, keys, origins, numbers: {}, bytes: {} };
  for (const name of new Set(filled.flatMap((part) => Object.keys(part.numbers)))) {
    const columns = filled.map((part) => part.numbers[name] ?? new Float64Array(part.length).fill(NaN));
    all.numbers[name] = concatNumbers(columns);
  }
  for (const name of new Set(filled.flatMap((part) => Object.keys(part.bytes)))) {
    all.bytes[name] = concatBytes(filled.map((part) => part.bytes[name] ?? nullBytes(part.length)));
  }
  return all;
}

// The rest works on sorted batches.

/** A view of the groups from `first` to `last`. */
export function sliceGroups(batch: Batch, first: number, last: number): Batch {
  return batch.map((rows) => {
    const [groups] = rows.keys;
    const from = firstWhere(rows.length, (row) => groups[row] >= first);
    const to = firstWhere(rows.length, (row) => groups[row] > last);
    return mapRows(
      rows,
      (column) => column.subarray(from, to),
      ({ offsets, data, valid }) => ({
        offsets: offsets.subarray(from, to + 1),
        data,
        valid: valid.subarray(from, to),
      }),
    );
  });
}

function pickRows(rows: Rows, picks: Uint32Array): Rows {
  return mapRows(
    rows,
    (column) => gatherNumbers(column, picks),
    (column) => gatherBytes(column, picks),
  );
}

export function keepGroups(batch: Batch, kept: ReadonlySet<number>): Batch {
  if (kept.size === batch[0].length) return batch;
  return batch.map((rows) =>
    pickRows(
      rows,
      consecutive(0, rows.length).filter((row) => kept.has(rows.keys[0][row])),
    ),
  );
}

/** The `events` with tables above them that hold nothing but their keys. */
export function withBareParents(events: Rows): Batch {
  const batch = [events];
  for (let depth = events.keys.length - 1; depth > 0; depth--) {
    const { length, origins } = batch[0];
    const keys = batch[0].keys.slice(0, depth);
    const firsts = borrow(Uint32Array, length);
    let count = Math.min(1, length);
    firsts[0] = 0;
    for (let row = 1; row < length; row++) {
      let level = 0;
      while (level < depth && keys[level][row] === keys[level][row - 1]) level++;
      if (level < depth) firsts[count++] = row;
    }
    const all: Rows = { length, keys, origins, numbers: {}, bytes: {} };
    batch.unshift(count === length ? all : pickRows(all, firsts.subarray(0, count)));
  }
  return batch;
}

/** Some events of a batch whose other tables hold nothing but keys. */
export function keepEvents(batch: Batch, rows: Uint32Array): Batch {
  return withBareParents(pickRows(batch[batch.length - 1], rows));
}

export function fillOf(settings: Settings, batch: Batch): number {
  const rows = batch.map(({ length }) => length);
  return fill(settings, rows, byteSize(batch));
}

/** Cuts a batch between groups into parts of like size, each about `share` of a segment at most. */
export function splitBatch(settings: Settings, batch: Batch, share: number): Batch[] {
  const [groups] = batch[0].keys;
  const total = fillOf(settings, batch);
  const target = total / Math.ceil(total / share);
  const parts: Batch[] = [];
  for (let start = 0; start < groups.length;) {
    const reaching = (count: number): Batch => sliceGroups(batch, groups[start], groups[start + count]);
    const rest = groups.length - start - 1;
    const more =
      fillOf(settings, reaching(rest)) <= share
        ? rest
        : firstWhere(rest, (count) => fillOf(settings, reaching(count)) >= target);
    parts.push(reaching(more));
    start += more + 1;
  }
  return parts;
}

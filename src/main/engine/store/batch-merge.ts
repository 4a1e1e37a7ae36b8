import { bytesAt, STORED, type Batch, type Rows } from './batch';
import { gatherBytes, gatherNumbers, keyOrder, sameBytes } from './batch-kernels';
import { concatRows } from './batch-slices';
import { conflict, type Statement } from './conflict';
import { columnOf, type ColumnSchema, type Schema, type TableSchema } from './schema';

/**
 * Sorts the rows and makes one of all that share a key: known values fill nulls, and different ones conflict.
 * Pass stored rows first. A merged row then keeps the origin `STORED` exactly if nothing was added to it.
 */
export function mergeBatches(schema: Schema, batches: Batch[], inputLabels: readonly string[]): Batch {
  return schema.tables.map((table, index) => {
    const parts = batches.map((batch) => batch[index]);
    return mergeRows(table, parts, inputLabels);
  });
}

export function mergeRows(table: TableSchema, parts: Rows[], inputLabels: readonly string[]): Rows {
  const rows = concatRows(parts);
  const identities = findIdentities(rows);
  if (!identities) return rows;
  const { firsts, repeats } = identities;
  const origins = gatherNumbers(rows.origins, firsts);
  const keys = rows.keys.map((key) => gatherNumbers(key, firsts));
  const merged: Rows = { length: firsts.length, keys, origins, numbers: {}, bytes: {} };

  // In the schema's order first, so that a conflict is told by its hash rather than by what follows from that.
  const present = { ...rows.numbers, ...rows.bytes };
  for (const name of Object.keys({ ...table.columns, ...present }).filter((each) => each in present)) {
    const column = columnOf(table, name);
    const compare = comparer(rows, name, column);
    const picks = firsts.slice();
    for (let i = 0; i < repeats.length; i += 2) {
      const identity = repeats[i];
      const row = repeats[i + 1];
      const verdict = compare(picks[identity], row);
      if (verdict === 'keep') continue;
      if (verdict === 'conflict') {
        throw conflict(
          inputLabels,
          statement(table, rows, name, picks[identity]),
          statement(table, rows, name, row),
        );
      }
      picks[identity] = row;
      // A later conflict is most likely over the hash, so the row is known by the line that gave it.
      if (origins[identity] === STORED || column.index === 'key') origins[identity] = rows.origins[row];
    }
    if (column.type === 'number') merged.numbers[name] = gatherNumbers(rows.numbers[name], picks);
    else merged.bytes[name] = gatherBytes(rows.bytes[name], picks);
  }
  return merged;
}

/**
 * The first row of each key, in key order, and (position in `firsts`, row) for each further row of a key.
 * Undefined if the rows are in order already and none repeats.
 */
function findIdentities({ length, keys }: Rows): { firsts: Uint32Array; repeats: number[] } | undefined {
  const compare = keyOrder(keys);
  let inOrder = 1;
  while (inOrder < length && compare(inOrder - 1, inOrder) < 0) inOrder++;
  if (inOrder >= length) return undefined;

  // A plain array's sort is stable and merges sorted stretches, which is what most input consists of.
  const order: number[] = [];
  for (let row = 0; row < length; row++) order.push(row);
  order.sort(compare);
  const firsts = new Uint32Array(length);
  const repeats: number[] = [];
  let count = 0;
  for (const row of order) {
    if (count > 0 && compare(firsts[count - 1], row) === 0) repeats.push(count - 1, row);
    else firsts[count++] = row;
  }
  return { firsts: firsts.subarray(0, count), repeats };
}

type Comparer = (kept: number, other: number) => 'keep' | 'replace' | 'conflict';

function comparer(rows: Rows, name: string, { type, merge }: ColumnSchema): Comparer {
  if (type === 'number') {
    const values = rows.numbers[name];
    return (kept, other) => {
      if (Number.isNaN(values[other]) || values[kept] === values[other]) return 'keep';
      if (Number.isNaN(values[kept])) return 'replace';
      if (merge !== 'greatest') return 'conflict';
      return values[other] > values[kept] ? 'replace' : 'keep';
    };
  }
  const column = rows.bytes[name];
  const { valid } = column;
  return (kept, other) => {
    if (valid[kept] === valid[other]) return sameBytes(column, kept, other) ? 'keep' : 'conflict';
    if (merge === 'strict') return 'conflict';
    return valid[kept] ? 'keep' : 'replace';
  };
}

export function statement(table: TableSchema, rows: Rows, name: string, row: number): Statement {
  const { type, show = (value) => `0x${value.toString('hex')}` } = columnOf(table, name);
  const bytes = bytesAt(rows.bytes[name], row);
  return {
    origin: rows.origins[row],
    subject: `${table.noun} ${rows.keys.map((key) => key[row]).join('-')} has ${name}`,
    value: type === 'number' ? String(rows.numbers[name][row]) : bytes ? show(bytes) : '(none)',
  };
}

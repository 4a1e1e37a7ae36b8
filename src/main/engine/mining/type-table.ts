import { valueOf } from '../query/dimension';
import type { Coded } from '../store/batch';
import { ValueTable } from './value-table';

/** Numbers types as they appear. */
export class TypeTable {
  /** Values in plain hex; the empty one stands for none. A type's id is its position. */
  readonly types: string[] = [];
  private readonly ids = new Map<string, number>();
  private known: { values: ValueTable; ids: number[] } | undefined;

  idOf(type: string): number {
    let id = this.ids.get(type);
    if (id === undefined) this.ids.set(type, (id = this.types.push(type) - 1));
    return id;
  }

  /** From a segment's codes to ids. A type that an earlier segment had is found by its bytes, with no text made. */
  idsOf(activities: Coded): (code: number) => number {
    const known = (this.known ??= { values: new ValueTable(0), ids: [] });
    const rowOf = known.values.rowsOf(activities.values);
    const find = (code: number): number =>
      code === 0 || !activities.values.valid[code - 1]
        ? this.idOf('')
        : (known.ids[rowOf(code - 1)] ??= this.idOf(valueOf(activities, code)!.toString('hex')));
    const ids = new Int32Array(activities.values.valid.length + 1).fill(-1);
    return (code) => (ids[code] >= 0 ? ids[code] : (ids[code] = find(code)));
  }
}

import { borrow } from '../store/arena';
import { viewOf, type Coded } from '../store/batch';
import { ValueSet } from '../store/value-set';

/** Numbers types as they appear. */
export class TypeTable {
  /** Values in plain hex; the empty one stands for none. A type's id is its position. */
  readonly types: string[] = [];
  private readonly ids = new Map<string, number>();
  private known: { values: ValueSet; ids: number[] } | undefined;

  idOf(type: string): number {
    let id = this.ids.get(type);
    if (id === undefined) this.ids.set(type, (id = this.types.push(type) - 1));
    return id;
  }

  /** From a segment's codes to ids. A type that an earlier segment had is found by its bytes, with no text made. */
  idsOf({ values: { offsets, data, valid } }: Coded): (code: number) => number {
    const known = (this.known ??= { values: new ValueSet(), ids: [] });
    const view = viewOf(data);
    const find = (row: number): number => {
      if (row < 0 || !valid[row]) return this.idOf('');
      const [start, end] = [offsets[row], offsets[row + 1]];
      return (known.ids[known.values.idOf(view, start, end)] ??= this.idOf(data.toString('hex', start, end)));
    };
    const ids = borrow(Int32Array, valid.length + 1).fill(-1);
    return (code) => (ids[code] >= 0 ? ids[code] : (ids[code] = find(code - 1)));
  }

  /** The same as a list. It adds the types of all codes, in use or not. */
  allIdsOf(activities: Coded): Uint32Array {
    const idOf = this.idsOf(activities);
    return new Uint32Array(activities.values.valid.length + 1).map((_, code) => idOf(code));
  }
}

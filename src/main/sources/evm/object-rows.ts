import { isInexact, isObject, type JsonDocument, type JsonObject } from '../files/json-document';
import { findLayout, type Layout } from './layout';
import { recordKind, type RecordKind, type RowKind } from './record-kind';
import { LEFT_OUT, type RowWriter } from './row-writer';
import { show } from './values';

/** Where the objects being read came from. */
export type Source = Pick<JsonDocument, 'lineOf' | 'keepDigits'>;

/** What all objects with the same keys share. */
export interface Shape {
  keys: string[];
  kind: RecordKind;
  layouts: Partial<Record<RowKind, Layout>>;
}

/** Writes JSON objects as rows, working out the layout once for each set of keys. */
export class ObjectRows {
  source!: Source;
  private readonly shapes = new Map<string, Shape>();
  private newest: Shape = { keys: [], kind: 'foreign', layouts: {} };

  constructor(readonly writer: RowWriter) {}

  shapeOf(object: JsonObject): Shape {
    const keys = Object.keys(object);
    const known = this.newest.keys;
    if (keys.length === known.length && keys.every((key, index) => key === known[index])) return this.newest;
    const id = keys.join('\n');
    this.newest = this.shapes.get(id) ?? { keys, kind: recordKind(keys), layouts: {} };
    this.shapes.set(id, this.newest);
    return this.newest;
  }

  /** As `RowWriter.write`. */
  write(kind: RowKind, object: unknown, block = NaN, transaction = NaN): number {
    const line = this.source.lineOf(object);
    if (!isObject(object)) {
      this.writer.report.reject(
        `${show(object)} stands where a ${kind} should. Fetch the block again.`,
        line,
      );
      return LEFT_OUT;
    }
    const shape = this.shapeOf(object);
    const layout = (shape.layouts[kind] ??= findLayout(kind, shape.keys));
    let values = Object.values(object);
    if (layout.details.some(({ cell }) => isInexact(values[cell]))) {
      this.source.keepDigits();
      values = Object.values(object);
    }
    return this.writer.write(layout, values, line, block, transaction);
  }
}

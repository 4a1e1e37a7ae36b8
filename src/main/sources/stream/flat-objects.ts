// The fast path for JSON records that have the same keys in the same order, and plain values. It takes only what
// the general reader would give the same cells for, so it changes no result.
import { isObject } from '../files/json-document';
import type { Columns } from '../log/columns';

const MOST_SHAPES = 3;
const MOST_KEYS = 64;
const PLAIN_KEY = /^[\w :@-]*$/;
/** A string with no escape, or a number or boolean that JavaScript prints as it is written, or null. */
const VALUE = String.raw`(?:"([^"\\\x00-\x1f]*)"|(-?(?:0|[1-9]\d{0,8})\.\d{0,5}[1-9]|-?[1-9]\d{0,14}|0|true|false)|null)`;

export class FlatObjects {
  private readonly shapes: { keys: string[]; pattern: RegExp }[] = [];

  constructor(private readonly columns: Columns) {}

  /** Expects more records like this one. */
  learn(value: unknown): void {
    if (this.shapes.length === MOST_SHAPES || !isObject(value)) return;
    const keys = Object.keys(value);
    const isPlain = (key: string): boolean =>
      PLAIN_KEY.test(key) && (value[key] === null || typeof value[key] !== 'object');
    if (keys.length > MOST_KEYS || !keys.every(isPlain)) return;
    const pattern = new RegExp(`^\\{${keys.map((key) => `"${key}": ?${VALUE}`).join(', ?')}\\}$`);
    if (!this.shapes.some((shape) => shape.pattern.source === pattern.source))
      this.shapes.push({ keys, pattern });
  }

  /** Fills the row, if the record has a known shape. */
  read(text: string): boolean {
    const { columns } = this;
    for (const { keys, pattern } of this.shapes) {
      const match = pattern.exec(text);
      if (!match) continue;
      for (let at = 0; at < keys.length; at++) {
        const string = match[2 * at + 1];
        columns.put(
          columns.indexOf(keys[at]),
          string || match[2 * at + 2] || '',
          string ? 'text' : undefined,
        );
      }
      return true;
    }
    return false;
  }
}

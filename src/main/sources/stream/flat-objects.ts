// The fast path for JSON records that have the same keys in the same order, and no lists. It takes only what
// the general reader would give the same cells for, so it changes no result.
import { isObject } from '../files/json-document';
import type { Columns } from '../log/columns';

const MOST_SHAPES = 3;
const MOST_KEYS = 64;
const PLAIN_KEY = /^[\w :@-]*$/;
const MOST_DEPTH = 8;
const STRING = String.raw`"([^"\\\x00-\x1f]*)"`;
/** One that no double takes for a whole number. It is kept as it is written. */
const FRACTION = String.raw`-?(?:0|[1-9]\d{0,8})\.(?=0{0,5}[1-9])(?!9{6})\d+`;
const WHOLE = String.raw`-?[1-9]\d{0,14}|0`;
/** Three groups: a string with no escape, a whole number, and another value. None for null. */
const VALUE = String.raw`(?:${STRING}|(${WHOLE})(?:\.0+)?|(${FRACTION}|true|false)|null)`;

interface Shape {
  names: string[];
  pattern: RegExp;
  /** Of the columns, when they were last looked up. */
  indexes: number[];
}

/** Adds the paths of the values to `names`. Undefined if the value holds a list or an odd key. */
function patternOf(value: unknown, path: string[], names: string[]): string | undefined {
  if (!isObject(value))
    return Array.isArray(value) || names.push(path.join('.')) > MOST_KEYS ? undefined : VALUE;
  const members: string[] = [];
  for (const [key, member] of Object.entries(value)) {
    const pattern =
      path.length < MOST_DEPTH && PLAIN_KEY.test(key) && patternOf(member, [...path, key], names);
    if (!pattern) return undefined;
    members.push(`"${key}": ?${pattern}`);
  }
  return members.length > 0 ? `\\{${members.join(', ?')}\\}` : undefined;
}

export class FlatObjects {
  private readonly shapes: Shape[] = [];

  constructor(private readonly columns: Columns) {}

  /** Expects more records like this one. */
  learn(value: unknown): void {
    if (this.shapes.length === MOST_SHAPES || !isObject(value)) return;
    const names: string[] = [];
    const source = patternOf(value, [], names);
    if (source && !this.shapes.some(({ pattern }) => pattern.source === `^${source}$`))
      this.shapes.push({ names, pattern: new RegExp(`^${source}$`), indexes: names.map(() => 0) });
  }

  /** Fills the row, if the record has a known shape. */
  read(text: string): boolean {
    const { columns } = this;
    for (const { names, pattern, indexes } of this.shapes) {
      const match = pattern.exec(text);
      if (!match) continue;
      for (let at = 0; at < names.length; at++) {
        if (columns.names[indexes[at]] !== names[at])
          names[at] = columns.names[(indexes[at] = columns.indexOf(names[at]))];
        const string = match[3 * at + 1];
        if (string) columns.put(indexes[at], string, 'text');
        else columns.put(indexes[at], match[3 * at + 2] ?? match[3 * at + 3] ?? '');
      }
      return true;
    }
    return false;
  }
}

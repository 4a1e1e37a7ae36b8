import type { Column } from './column';
import type { Frame } from './frame';
import {
  byteSet,
  enclose,
  holdsNone,
  join,
  repeated,
  set,
  spellStrings,
  stringAt,
  type Texts,
} from './texts';
import { textsOf } from './vector';
import type { Content, View } from './view';

const ESCAPED = byteSet([...Array.from({ length: 32 }, (_, control) => control), ...Buffer.from('"\\')]);

const keyOf = (name: string): string => `${JSON.stringify(name)}:`;

/** A column's values as JSON, between `before` and `after`. */
function members(frame: Frame, column: Column, before: string, after: string, absent: string): Texts {
  const { out } = frame;
  const vector = column.read(frame);
  const texts = textsOf(out, vector);
  if (column.isList) {
    const values = spellStrings(out, texts.values.valid.length, (at) => {
      const items = stringAt(texts.values, at);
      return `${before}[${items ? `"${items.replaceAll(' ', '","')}"` : ''}]${after}`;
    });
    return { codes: texts.codes, values };
  }
  const quote = vector.kind === 'text' || vector.kind === 'time' ? '"' : '';
  const special = {
    isPlain: (data: Buffer, from: number, to: number) => holdsNone(ESCAPED, data, from, to),
    escape: (text: string) => before + JSON.stringify(text) + after,
  };
  return set(out, texts, {
    before: before + quote,
    after: quote + after,
    absent,
    special: vector.kind === 'text' && !vector.isPlain ? special : undefined,
  });
}

export async function* writeJsonLines(view: View): Content {
  const { table } = view;
  // In the order in which the API gives them, which has names that are whole numbers first.
  const attributes = Object.values(Object.fromEntries(table.attributes.map((each) => [each.name, each])));
  const partsOf = (frame: Frame): Texts[] => {
    const { out } = frame;
    const fixed = table.fixed.map((column, at) => {
      const key = (at === 0 ? '{' : ',') + keyOf(column.name);
      return members(frame, column, key, '', `${key}null`);
    });
    if (table.args) return [...fixed, set(out, table.args(frame), { before: ',"args":' })];
    if (view.dataset.kind !== 'log') return fixed;
    if (attributes.length === 0) return [...fixed, repeated(',"attributes":{}', frame.length)];
    const own = attributes.map((column) => members(frame, column, keyOf(column.name), ',', ''));
    return [...fixed, enclose(out, own, ',"attributes":{', '}')];
  };
  for await (const [lines] of view.rows((frame) => [join(partsOf(frame), '', '}\n')])) yield lines.data;
}

import type { TextBytes } from '../text-bytes';
import { standIn } from './names';
import { byteSet, holdsNone, set, spellStrings, type Texts } from './texts';
import { isoTexts, textsOf, type Vector } from './vector';

/** Parsers turn raw tabs and line ends in a value into spaces. */
const ESCAPES: Record<string, string> = {
  '&': '&amp;',
  '<': '&lt;',
  '>': '&gt;',
  '"': '&quot;',
  '\t': '&#9;',
  '\n': '&#10;',
  '\r': '&#13;',
};
/** Markup, and whatever is outside the characters of XML 1.0. */
const NOT_LITERAL = /[&<>"]|[^ -\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;
/** Text that has none of these bytes needs no escapes. 0xEF starts U+FFFE and U+FFFF. */
const SUSPECT = byteSet([
  ...Array.from({ length: 32 }, (_, control) => control),
  ...Buffer.from('&<>"'),
  0xef,
]);
const CLOSE = '"/>\n';

function escapeXml(text: string): string {
  return text.replace(NOT_LITERAL, (found) => ESCAPES[found] ?? standIn(found));
}

const opening = (tag: string, key: string, depth: number): string =>
  `${'\t'.repeat(depth)}<${tag} key="${escapeXml(key)}" value="`;

export function attributeLine(tag: string, key: string, depth: number, value: string): string {
  return opening(tag, key, depth) + escapeXml(value) + CLOSE;
}

/** A line of XES for each value, and nothing for a null. */
export function attributeLines(out: TextBytes, vector: Vector, key: string, depth: number): Texts {
  if (vector.kind === 'number') {
    const { codes, numbers } = vector;
    const [whole, other] = ['int', 'float'].map((tag) => opening(tag, key, depth));
    const lineOf = (value: number): string | null =>
      Number.isNaN(value) ? null : (Number.isSafeInteger(value) ? whole : other) + value + CLOSE;
    return { codes, values: spellStrings(out, numbers.length, (at) => lineOf(numbers[at])) };
  }
  // Python before 3.11 does not read "Z".
  if (vector.kind === 'time')
    return set(out, isoTexts(out, vector, '+00:00'), { before: opening('date', key, depth), after: CLOSE });
  const before = opening(vector.kind === 'text' ? 'string' : 'boolean', key, depth);
  const special = {
    isPlain: (data: Buffer, from: number, to: number) => holdsNone(SUSPECT, data, from, to),
    escape: (text: string) => before + escapeXml(text) + CLOSE,
  };
  const isPlain = vector.kind !== 'text' || vector.isPlain;
  return set(out, textsOf(out, vector), { before, after: CLOSE, special: isPlain ? undefined : special });
}

import type { Bound, Term } from '../../../shared/query/filter';
import { badQuery } from '../../../shared/query/tokens';
import type { Field } from '../../engine/query/bind';
import { inSeconds, intervalOf, timeReader } from '../../engine/query/intervals';
import type { Predicate } from '../../engine/query/predicate';
import type { ColumnRef } from '../../engine/store/schema';
import { readTime, type Reading } from './attributes';

type RangeTerm = Extract<Term, { op: 'range' }>;

export function textPasses(ref: ColumnRef, test: (text: string) => boolean): Predicate {
  return { op: 'passes', ref, test: (value) => test(value.toString()) };
}

/** A whole number of any length stays exact. */
function toNumeric(text: string): number | bigint | undefined {
  return /^-?\d+$/.test(text)
    ? BigInt(text)
    : /^-?\d*\.?\d+(e[+-]?\d+)?$/i.test(text)
      ? Number(text)
      : undefined;
}

function within<T extends string | number | bigint>(
  { from, to }: RangeTerm,
  read: (text: string) => T | undefined,
): (text: string) => boolean {
  const [min, max] = [from && read(from.value), to && read(to.value)];
  const holds = (low: T | undefined, high: T | undefined, bound: Bound | undefined): boolean =>
    low === undefined || high === undefined || (bound?.inclusive ? low <= high : low < high);
  return (text) => {
    const value = read(text);
    return value !== undefined && holds(min, value, from) && holds(value, max, to);
  };
}

const isNumeric = ({ from, to }: RangeTerm): boolean =>
  [from, to].every((bound) => !bound || toNumeric(bound.value) !== undefined);

/** A range between numbers compares the values that are numbers; any other goes by the order of characters. */
export function textField(ref: ColumnRef, foldsCase = false): Field {
  const fold = (text: string): string => (foldsCase ? text.toLowerCase() : text);
  return (term) => {
    if (term.op === 'has') return { op: 'present', ref };
    if (term.op === 'range')
      return textPasses(ref, isNumeric(term) ? within(term, toNumeric) : within(term, fold));
    const wanted = fold(term.value);
    if (term.op === 'prefix') return textPasses(ref, (text) => fold(text).startsWith(wanted));
    return foldsCase
      ? textPasses(ref, (text) => fold(text) === wanted)
      : { op: 'oneOf', ref, values: [Buffer.from(wanted)] };
  };
}

export function attributeField(ref: ColumnRef, { type, read, isAmbiguous }: Reading, zone: string): Field {
  return (term) => {
    if (isAmbiguous && term.op === 'range') {
      throw badQuery(
        `"${term.field}" has values such as 1,234, whose comma may mark thousands or decimals. Save it with a decimal point.`,
      );
    }
    if (type === 'text') return textField(ref)(term);
    if (term.op === 'has') return textPasses(ref, (text) => read(text) !== undefined);
    if (type === 'time') {
      const [from, before] = inSeconds(intervalOf(term, timeReader(zone)));
      return textPasses(ref, (text) => {
        const seconds = (readTime(text) ?? NaN) / 1000;
        // Reading rounds to milliseconds in another way than the bounds do.
        return seconds + 1e-6 >= from && seconds + 1e-6 < before;
      });
    }
    if (term.op === 'prefix') return textField(ref)(term);
    if (term.op === 'range' && type === 'number' && isNumeric(term)) {
      const holds = within(term, toNumeric);
      return textPasses(ref, (text) => holds(String(read(text))));
    }
    // A query spells numbers with a point, whatever the file did.
    const readWanted =
      type === 'number' ? (text: string) => (toNumeric(text) === undefined ? undefined : Number(text)) : read;
    const wanted = term.op === 'equals' ? readWanted(term.value) : undefined;
    if (wanted === undefined)
      throw badQuery(
        `"${term.field}" takes ${type === 'number' ? 'numbers, such as 5 or 2.5' : 'true or false'}.`,
      );
    return textPasses(ref, (text) => read(text) === wanted);
  };
}

/** Tests for these words, whole and in a row, in any letter case. */
export function wordsTest(words: string): (text: string) => boolean {
  const literal = words
    .trim()
    .replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&')
    .replace(/\s+/g, '\\s+');
  const pattern = new RegExp(`(?<![\\p{L}\\p{N}])${literal}(?![\\p{L}\\p{N}])`, 'iu');
  return (text) => literal !== '' && pattern.test(text);
}

import type { Bound, Term } from '../../../shared/query/filter';
import { badQuery } from '../../../shared/query/tokens';
import { finite } from '../../engine/index/lexicon';
import { wordsTest } from '../../engine/index/words';
import type { Field } from '../../engine/query/bind';
import { inSeconds, intervalOf, timeReader } from '../../engine/query/intervals';
import { anyOf, type Clue, type Predicate } from '../../engine/query/predicate';
import type { ColumnRef } from '../../engine/store/schema';
import { textListing, type Listing } from '../listing';
import { nameOfReading, readTime, type Reading } from './attributes';
import { toNumeric } from './numbers';

type RangeTerm = Extract<Term, { op: 'range' }>;

function textPasses(ref: ColumnRef, test: (text: string) => boolean, clue?: Clue): Predicate {
  return { op: 'passes', ref, test: (value) => test(value.toString()), clues: clue && [clue] };
}

/** Bounds that are rounded as the lexicon's are, so they hold whatever the exact ones do. */
function numbersClue(
  measure: string,
  min: string | number = -Infinity,
  max: string | number = Infinity,
  margin = 0,
): Clue {
  const [least, most] = [finite(Number(min)), finite(Number(max))];
  return { measure, bounds: [least, most], sure: [least + margin, most - margin] };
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

const isDated = ({ from, to }: RangeTerm): boolean => /^\d{4}-\d\d-/.test((from ?? to)?.value ?? '');

/** A range between numbers compares the values that are numbers; any other goes by the order of characters. */
export function textField(ref: ColumnRef, foldsCase = false): Field {
  const fold = (text: string): string => (foldsCase ? text.toLowerCase() : text);
  return (term) => {
    if (term.op === 'has') return { op: 'present', ref };
    if (term.op === 'range') {
      if (!isNumeric(term)) return textPasses(ref, within(term, fold));
      return textPasses(
        ref,
        within(term, toNumeric),
        numbersClue('number', term.from?.value, term.to?.value),
      );
    }
    const wanted = fold(term.value);
    if (term.op === 'prefix') {
      const clue = foldsCase || !wanted.isWellFormed() ? undefined : { prefix: Buffer.from(wanted) };
      return textPasses(ref, (text) => fold(text).startsWith(wanted), clue);
    }
    return foldsCase
      ? textPasses(ref, (text) => fold(text) === wanted)
      : { op: 'oneOf', ref, values: [Buffer.from(wanted)] };
  };
}

export function attributeField(ref: ColumnRef, reading: Reading, zone: string): Field {
  const { type, read, isAmbiguous, isUnordered } = reading;
  const measure = nameOfReading(reading);
  return (term) => {
    if (isAmbiguous && term.op === 'range') {
      throw badQuery(
        `"${term.field}" has values such as 1,234, whose mark may be for thousands or decimals. Import it with the decimal mark (--decimal).`,
      );
    }
    if (isUnordered && term.op === 'range' && (isNumeric(term) || isDated(term))) {
      throw badQuery(
        `"${term.field}" is text, with values such as $1,200 or 25.01.2024 that a range cannot order. Save it as plain numbers or ISO dates.`,
      );
    }
    if (type === 'text') return textField(ref)(term);
    if (term.op === 'has') return textPasses(ref, (text) => read(text) !== undefined);
    if (type === 'time') {
      const [from, before] = inSeconds(intervalOf(term, timeReader(zone)));
      return textPasses(
        ref,
        (text) => {
          const seconds = (readTime(text) ?? NaN) / 1000;
          // Reading rounds to milliseconds in another way than the bounds do.
          return seconds + 1e-6 >= from && seconds + 1e-6 < before;
        },
        numbersClue(measure, from * 1000 - 1, before * 1000, 2),
      );
    }
    if (term.op === 'prefix') return textField(ref)(term);
    if (term.op === 'range' && type === 'number' && isNumeric(term)) {
      const holds = within(term, toNumeric);
      return textPasses(
        ref,
        (text) => holds(String(read(text))),
        numbersClue(measure, term.from?.value, term.to?.value),
      );
    }
    // A query spells numbers with a point, whatever the file did.
    const readWanted =
      type === 'number' ? (text: string) => (toNumeric(text) === undefined ? undefined : Number(text)) : read;
    const wanted = term.op === 'equals' ? readWanted(term.value) : undefined;
    if (wanted === undefined)
      throw badQuery(
        `"${term.field}" takes ${type === 'number' ? 'numbers, such as 5 or 2.5' : 'true or false'}.`,
      );
    const clue =
      typeof wanted === 'number' ? numbersClue(measure, wanted, wanted) : { words: String(wanted) };
    return textPasses(ref, (text) => read(text) === wanted, clue);
  };
}

export function wordsIn(refs: ColumnRef[], words: string): Predicate {
  const test = wordsTest(words);
  return anyOf(refs.map((ref) => textPasses(ref, test, { words })));
}

/** Values go in the order of their text as it was imported, and show as a query takes them. */
export function attributeListing(ref: ColumnRef, { read }: Reading): Listing {
  return { ...textListing(ref), show: (value) => String(read(value.toString()) ?? '') };
}

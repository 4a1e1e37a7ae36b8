import type { Term } from '../../../../shared/query/filter';
import { badQuery } from '../../../../shared/query/tokens';
import type { Interval } from '../../../engine/query/intervals';
import type { AddressBook, Token } from '../../address-book';
import { hexDigits } from '../../chain/hex-field';
import { integerIntervals } from '../../token-amounts';
import { ADDRESS, BYTES, HASH } from '../hex-fields';
import { hashOf } from './definition';
import type { Leaf } from './leaves';
import {
  bytesOf,
  compareWord,
  HASHED,
  integerWord,
  isInteger,
  isSigned,
  sizeOf,
  type WordTest,
} from './words';

/** What a term asks of one value, in the form that `bytesOf` gives. */
export interface ValueTest {
  passes: WordTest;
  /** All that pass, where they can be listed. An index can find these. */
  words?: Buffer[];
  /** The first and last that pass, where they are a range of unsigned words. */
  ends?: Buffer[];
  /** The value must be an amount of this token. */
  token?: Token;
}

type ValueTerm = Exclude<Term, { op: 'has' }>;

function among(words: Buffer[]): ValueTest {
  return { words, passes: (bytes, at) => words.some((word) => compareWord(bytes, at, word) === 0) };
}

function within([from, before]: Interval, hasSign: boolean): ValueTest {
  const [least, limit] = hasSign ? [-(2n ** 255n), 2n ** 255n] : [0n, 2n ** 256n];
  const first = from !== undefined && from > least ? from : least;
  const last = (before !== undefined && before < limit ? before : limit) - 1n;
  if (first > last) return among([]);
  const [low, high] = [integerWord(first), integerWord(last)];
  return {
    words: first === last ? [low] : undefined,
    ends: hasSign ? undefined : [low, high],
    passes: (bytes, at) =>
      compareWord(bytes, at, low, hasSign) >= 0 && compareWord(bytes, at, high, hasSign) <= 0,
  };
}

function integerTests(term: ValueTerm, { type, argument }: Leaf, book: AddressBook): ValueTest[] {
  return integerIntervals(term, book).map(({ interval, token }) => {
    if (token && !argument.isTokenAmount) {
      throw badQuery(
        `"${term.field}" is not known to be an amount of ${token.symbol}. Write a raw number: 1 ${token.symbol} is 1e${token.decimals}.`,
      );
    }
    return { ...within(interval, isSigned(type)), token };
  });
}

function hexPrefix(digits: string, type: string): ValueTest {
  const [skipped, size] = [type === 'address' ? 12 : 0, type === 'bytes' ? Infinity : sizeOf(type)];
  const length = Math.min(size, Math.ceil(digits.length / 2));
  return {
    passes: (bytes, at) => bytes.toString('hex', at + skipped, at + skipped + length).startsWith(digits),
  };
}

/** The words that a text may stand for, and what else it should have been. */
function readWords(text: string, { type, argument }: Leaf, book: AddressBook): [Buffer[], string] {
  if (type === 'bool')
    return [/^(true|false)$/i.test(text) ? [bytesOf(type, /^t/i.test(text))] : [], 'true or false'];
  if (type === 'address') {
    const address = ADDRESS.read(text);
    const addresses = address ? [`0x${address.toString('hex')}`] : book.addressesOf(text);
    return [addresses.map((each) => bytesOf(type, each)), `${ADDRESS.expected} or a label`];
  }
  if (type === HASHED) {
    const hashed = argument.parameter.type === 'string' ? hashOf(text) : undefined;
    return [[HASH.read(text), hashed].filter((word) => !!word), `only ${HASH.expected}, being indexed`];
  }
  const digits = hexDigits(text);
  const size = 2 * sizeOf(type);
  return [digits?.length === size ? [bytesOf(type, `0x${digits}`)] : [], `${size} hex digits`];
}

/** A value is selected if it passes any of these. Throws if the term cannot be meant for the leaf's type. */
export function valueTests(term: ValueTerm, leaf: Leaf, book: AddressBook): ValueTest[] {
  const { type } = leaf;
  if (isInteger(type)) return integerTests(term, leaf, book);
  if (term.op === 'range') throw badQuery(`"${term.field}" is of type ${type}, which takes no range.`);
  const refuse = (expected: string): never => {
    throw badQuery(`"${term.field}" takes ${expected}, not "${term.value}".`);
  };
  if (type === 'string' || (type === 'bytes' && term.op === 'equals')) {
    const wanted =
      type === 'string' ? Buffer.from(term.value) : (BYTES.read(term.value) ?? refuse(BYTES.expected));
    const length = term.op === 'prefix' ? wanted.length : undefined;
    return [{ passes: (bytes) => wanted.equals(bytes.subarray(0, length)) }];
  }
  if (term.op === 'prefix' && type !== 'bool')
    return [hexPrefix(hexDigits(term.value) ?? refuse('hex digits before a "*"'), type)];
  const [words, expected] = readWords(term.value, leaf, book);
  return words.length > 0 ? [among(words)] : refuse(expected);
}

import type { Bound, Term } from '../../../shared/query/filter';
import { badQuery } from '../../../shared/query/tokens';
import { readWholeNumber } from '../../engine/query/intervals';
import type { ColumnTest } from '../../engine/query/predicate';
import type { ColumnRef } from '../../engine/store/schema';

const ADDRESS_PADDING = '0'.repeat(24);

/** One sort of hex value: what to call it, and its bytes if a text is one. */
export interface HexSyntax {
  expected: string;
  read(text: string): Buffer | undefined;
  /** What a prefix may stand behind. */
  paddings: string[];
}

/** Lower case and without 0x. */
export function hexDigits(text: string): string | undefined {
  return /^(?:0x|\\x)?([\da-f]*)$/i.exec(text)?.[1].toLowerCase();
}

function readExactly(digitCount: number, text: string): Buffer | undefined {
  const digits = hexDigits(text);
  return digits?.length === digitCount ? Buffer.from(digits, 'hex') : undefined;
}

export const HASH: HexSyntax = {
  expected: 'a hash of 64 hex digits',
  read: (text) => readExactly(64, text),
  paddings: [''],
};

export const ADDRESS: HexSyntax = {
  expected: 'an address of 40 hex digits',
  read: (text) => readExactly(40, text.replace(/^(0x)?0{24}(?=.{40}$)/i, '')),
  paddings: [''],
};

export const WORD: HexSyntax = {
  expected: '64 hex digits, an address or a decimal number',
  paddings: ['', ADDRESS_PADDING],
  read(text) {
    const digits = hexDigits(text);
    if (digits?.length === 64 || digits?.length === 40) return Buffer.from(digits.padStart(64, '0'), 'hex');
    // Short hex is more often a hash that was cut off than a number.
    return /^0x/i.test(text) ? undefined : readNumber(text);
  },
};

export const BYTES: HexSyntax = {
  expected: 'whole bytes of hex',
  read: (text) => (text.length % 2 === 0 ? readExactly(hexDigits(text)?.length ?? 0, text) : undefined),
  paddings: [''],
};

function readNumber(text: string): Buffer | undefined {
  const digits = readWholeNumber(text)?.toString(16);
  return digits === undefined ? undefined : readExactly(64, digits.padStart(64, '0'));
}

export function startsWith(ref: ColumnRef, prefixes: string[]): ColumnTest {
  const starts = prefixes.map((prefix) => Uint8Array.from(prefix, (digit) => parseInt(digit, 16)));
  const hasStart = (value: Buffer, digits: Uint8Array): boolean => {
    // From the end, where values that are padded with zeros differ.
    let at = digits.length - 1;
    if (at >= value.length * 2) return false;
    while (at >= 0 && digits[at] === ((value[at >> 1] >> (at & 1 ? 0 : 4)) & 15)) at--;
    return at < 0;
  };
  return { op: 'passes', ref, test: (value) => starts.some((digits) => hasStart(value, digits)) };
}

export function hexField(ref: ColumnRef, syntax: HexSyntax): (term: Term) => ColumnTest {
  return (term) => {
    const refuse = (expected: string, value: string): never => {
      throw badQuery(`"${term.field}" takes ${expected}, not "${value}".`);
    };
    switch (term.op) {
      case 'has':
        return { op: 'present', ref };
      case 'equals': {
        const value =
          syntax.read(term.value) ?? refuse(`${syntax.expected} (or its start and a "*")`, term.value);
        return { op: 'oneOf', ref, values: [value] };
      }
      case 'prefix': {
        const digits = hexDigits(term.value) ?? refuse('hex digits before a "*"', term.value);
        const prefixes = syntax.paddings.map((padding) => padding + digits);
        return startsWith(ref, prefixes);
      }
      case 'range': {
        if (syntax !== WORD) throw badQuery(`"${term.field}" takes ${syntax.expected}, but no range.`);
        const within = (bound: Bound | undefined, side: number): ((value: Buffer) => boolean) => {
          if (!bound) return () => true;
          const limit = readNumber(bound.value) ?? refuse('whole numbers in a range', bound.value);
          return (value) => value.compare(limit) * side >= (bound.inclusive ? 0 : 1);
        };
        const [isAbove, isBelow] = [within(term.from, 1), within(term.to, -1)];
        return { op: 'passes', ref, test: (value) => isAbove(value) && isBelow(value) };
      }
    }
  };
}

import { startingWith, type ValueRange } from '../engine/index/lexicon';
import type { ColumnRef } from '../engine/store/schema';

/** How the values of a field, a column with a dictionary, are listed and completed. */
export interface Listing {
  ref: ColumnRef;
  /** As a query spells it. Empty for what stands for no value. */
  show(value: Buffer): string;
  /** The values that show with this start, in rising order. */
  ranges(prefix: string): ValueRange[];
}

export function textListing(ref: ColumnRef): Listing {
  return { ref, show: String, ranges: (prefix) => [startingWith(Buffer.from(prefix))] };
}

const digitsOf = (text: string): string => (text === '0' ? '' : text.toLowerCase().replace(/^0x/, ''));
const isHex = (digits: string): boolean => /^[\da-f]*$/.test(digits);

function startingWithDigits(digits: string): ValueRange {
  const [first, last] = ['0', 'f'].map((rest) =>
    Buffer.from(digits.length % 2 ? digits + rest : digits, 'hex'),
  );
  return { from: first, before: startingWith(last).before };
}

export function hexListing(ref: ColumnRef): Listing {
  return {
    ref,
    show: (value) => `0x${value.toString('hex')}`,
    ranges: (prefix) => (isHex(digitsOf(prefix)) ? [startingWithDigits(digitsOf(prefix))] : []),
  };
}

const WORD_DIGITS = 64;

/** Words of 32 bytes that show without their leading zeros. They are listed in the order of their numbers. */
export function shortHexListing(ref: ColumnRef): Listing {
  return {
    ref,
    show: (value) => `0x${BigInt(`0x${value.toString('hex')}`).toString(16)}`,
    ranges(prefix) {
      const digits = digitsOf(prefix);
      if (!isHex(digits)) return [];
      if (digits === '0') return [startingWithDigits('0'.repeat(WORD_DIGITS))];
      if (digits === '' || digits.startsWith('0')) return [startingWithDigits(digits)];
      const room = WORD_DIGITS - digits.length;
      return Array.from({ length: room + 1 }, (_, at) => startingWithDigits('0'.repeat(room - at) + digits));
    },
  };
}

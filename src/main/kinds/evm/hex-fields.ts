import { readWholeNumber } from '../../engine/query/intervals';
import { hexDigits, type HexSyntax } from '../chain/hex-field';

const ADDRESS_PADDING = '0'.repeat(24);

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
  readBound: readNumber,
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

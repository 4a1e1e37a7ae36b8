// A felt is a whole number below the field's prime. It is stored as 32 bytes, big-endian, so that comparing bytes
// compares numbers.
import { readWholeNumber } from '../../engine/query/intervals';
import type { HexSyntax } from '../chain/hex-field';

export const FELT_BYTES = 32;
const FELT_DIGITS = FELT_BYTES * 2;
const PRIME = (2n ** 251n + 17n * 2n ** 192n + 1n).toString(16).padStart(FELT_DIGITS, '0');
const PRIME_BYTES = Buffer.from(PRIME, 'hex');
const HEX = /^0x[\da-f]+$/i;
/** Longer than any felt, however it is padded or grouped. */
const LONGEST_TEXT = 200;

/** Writes a value of the wire formats, `0x` and hex digits, at `offset`. False if it is no felt. */
export function writeFelt(value: unknown, target: Buffer, offset = 0): boolean {
  if (typeof value !== 'string' || !HEX.test(value)) return false;
  const digits = value.length > FELT_DIGITS + 2 ? value.replace(/^0x0*/i, '') : value.slice(2);
  if (digits.length > FELT_DIGITS) return false;
  target.write(digits.padStart(FELT_DIGITS, '0'), offset, 'hex');
  return target[offset] < PRIME_BYTES[0] || PRIME_BYTES.compare(target, offset, offset + FELT_BYTES) > 0;
}

/** As people write it: hex with any padding and letter case, or decimal. */
export function readFelt(text: string): Buffer | undefined {
  if (text.length > LONGEST_TEXT) return undefined;
  // A hash that has lost its 0x is told from a decimal number by its letters.
  const isBareHex = /^[\da-f]{56,64}$/i.test(text) && /[a-f]/i.test(text);
  const number = readWholeNumber(isBareHex ? `0x${text}` : text);
  const felt = Buffer.allocUnsafe(FELT_BYTES);
  return number !== undefined && writeFelt(`0x${number.toString(16)}`, felt) ? felt : undefined;
}

/** From plain hex to the form without leading zeros. */
export function shortForm(hex: string): string {
  let start = 0;
  while (start < hex.length - 1 && hex[start] === '0') start++;
  return `0x${hex.slice(start)}`;
}

export function feltText(felt: Buffer): string {
  return shortForm(felt.toString('hex'));
}

/** Of felts that are stored end to end. */
export function feltTexts(felts: Buffer | null): string[] {
  return shortForms(felts?.toString('hex') ?? '');
}

export function shortForms(hex: string): string[] {
  const texts: string[] = [];
  for (let at = 0; at < hex.length; at += FELT_DIGITS) texts.push(shortForm(hex.slice(at, at + FELT_DIGITS)));
  return texts;
}

export function feltAt(felts: Buffer, position: number): Buffer | null {
  const end = (position + 1) * FELT_BYTES;
  return felts.length < end ? null : felts.subarray(end - FELT_BYTES, end);
}

export const FELT: HexSyntax = {
  expected: 'a felt: a hex or decimal number below 2^251 + 17·2^192 + 1',
  read: readFelt,
  readBound: readFelt,
  paddings: Array.from({ length: FELT_DIGITS }, (_, length) => '0'.repeat(length)),
};

// Values that fill one 32-byte word. They are read and tested where they lie, so that a scan allocates nothing.
export const WORD_BYTES = 32;

export type WordTest = (bytes: Buffer, at: number) => boolean;

/** The type of an indexed string, byte string, array or struct, of which a topic holds only the hash. */
export const HASHED = 'hash';

export const isInteger = (type: string): boolean => /^u?int\d+$/.test(type);
export const isSigned = (type: string): boolean => /^int\d+$/.test(type);
export const isWord = (type: string): boolean => /^(address|bool|hash|(u?int|bytes)\d+)$/.test(type);

/** How many bytes of its word a value takes. They are the first for `bytesN`, and else the last. */
export function sizeOf(type: string): number {
  const size = Number(/\d+/.exec(type)?.[0]);
  if (isInteger(type)) return size / 8;
  return size || (type === 'address' ? 20 : type === 'bool' ? 1 : WORD_BYTES);
}

function isFilled(bytes: Buffer, from: number, to: number, filler: number): boolean {
  while (from < to && bytes[from] === filler) from++;
  return from === to;
}

/** Whether a word is a value of the type. Undefined if every word is. */
export function validityOf(type: string): WordTest | undefined {
  const size = sizeOf(type);
  const padding = WORD_BYTES - size;
  if (padding === 0) return undefined;
  if (type.startsWith('bytes')) return (bytes, at) => isFilled(bytes, at + size, at + WORD_BYTES, 0);
  if (isSigned(type))
    return (bytes, at) => isFilled(bytes, at, at + padding, bytes[at + padding] & 0x80 ? 0xff : 0);
  const most = type === 'bool' ? 1 : 0xff;
  return (bytes, at) => isFilled(bytes, at, at + padding, 0) && bytes[at + padding] <= most;
}

export function readWord(type: string, bytes: Buffer, at = 0): string | boolean {
  const end = at + WORD_BYTES;
  if (type === 'bool') return bytes[end - 1] === 1;
  if (type === 'address') return `0x${bytes.toString('hex', end - 20, end)}`;
  if (!isInteger(type)) return `0x${bytes.toString('hex', at, at + sizeOf(type))}`;
  const value = BigInt(`0x${bytes.toString('hex', at, end)}`);
  return String(isSigned(type) ? BigInt.asIntN(256, value) : value);
}

export function integerWord(value: bigint): Buffer {
  return Buffer.from(BigInt.asUintN(256, value).toString(16).padStart(64, '0'), 'hex');
}

/** A value as `args` shows it, back in bytes: its word, or the content of a string or byte string. */
export function bytesOf(type: string, value: string | boolean): Buffer {
  if (type === 'string') return Buffer.from(String(value));
  if (!type.startsWith('bytes')) return integerWord(BigInt(value));
  const digits = String(value).slice(2);
  return Buffer.from(type === 'bytes' ? digits : digits.padEnd(64, '0'), 'hex');
}

/** Negative, zero or positive as the word at `at` is below, at or above `word`. */
export function compareWord(bytes: Buffer, at: number, word: Buffer, hasSign = false): number {
  if (hasSign && (bytes[at] ^ word[0]) & 0x80) return word[0] - bytes[at];
  let i = 0;
  while (i < WORD_BYTES - 1 && bytes[at + i] === word[i]) i++;
  return bytes[at + i] - word[i];
}

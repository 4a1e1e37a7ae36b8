/** A Starknet hash may come with or without its leading zeros. */
const digitsOf = (hash: string): string =>
  hash
    .trim()
    .toLowerCase()
    .replace(/^(0x)?0*/, '');

export const isSameHash = (a: string, b: string): boolean => a === b || digitsOf(a) === digitsOf(b);

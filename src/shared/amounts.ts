import type { AddressLabel } from './annotations';

/** A raw amount in units of `decimals` digits, exactly, with no trailing zeros. */
export function inUnits(raw: string, decimals: number): string {
  const digits = raw.padStart(decimals + 1, '0');
  const fraction = digits.slice(digits.length - decimals).replace(/0+$/, '');
  return digits.slice(0, digits.length - decimals) + (fraction && `.${fraction}`);
}

/** With commas between thousands. */
export function grouped(number: string): string {
  return number.replace(/\d+/, (whole) => whole.replace(/\B(?=(\d{3})+$)/g, ','));
}

/** A number in a token's units, as a query's value. */
function withSymbol(number: string, symbol: string): string {
  // Such a symbol would run into the number.
  return `${number}${/^([\d.,_]|e[+-]?\d|x)/i.test(symbol) ? ' ' : ''}${symbol}`;
}

/** A raw amount as a query's value: in the token's units if the label is a token's. */
export function amountValue(raw: string, label: AddressLabel | undefined): string {
  const { symbol, decimals } = label ?? {};
  return symbol === undefined || decimals === undefined ? raw : withSymbol(inUnits(raw, decimals), symbol);
}

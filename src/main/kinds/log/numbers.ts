// The ways in which people and spreadsheets write a number.

/** No leading zero, which makes `007` an id. */
const NUMBER = /^-?(0|[1-9]\d*)(\.\d+)?([eE][+-]?\d+)?$/;
/** Such as `12E3`. Programs write a point or a sign in a number with an exponent. */
const CODE = /^\d+e\d+$/i;
const DIGITS_OF_A_DOUBLE = 17;

/** As JSON spells it. Undefined unless a double holds it: a long number is an id. */
export function readNumber(text: string): number | undefined {
  if (!NUMBER.test(text)) return undefined;
  const value = Number(text);
  if (!/[.e]/i.test(text)) return Number.isSafeInteger(value) ? value : undefined;
  const isLong =
    text.length > DIGITS_OF_A_DOUBLE &&
    text.replace(/e.*|\D/gi, '').replace(/^0+|0+$/g, '').length > DIGITS_OF_A_DOUBLE;
  return Number.isFinite(value) && !isLong && !CODE.test(text) ? value : undefined;
}

const WHOLE = /^-?\d+$/;
const NUMERALS = /^[\d\s.,'’()eE+−０-９．，－-]{1,60}$/;
/** Without a point or comma, `(1)` is a footnote and `+4930123456` a phone. */
const AS_NEGATIVE = /^\((.*[.,].*)\)$|^(.*[.,].*)-$/;
const PLUS = /^\+(?=\d{1,6}$|\d.*[.,])/;

function spellingReader(decimal: string, thousands: string): (text: string) => number | undefined {
  const indian = thousands === ',' ? String.raw`|[1-9]\d?(?:,\d\d)+,\d{3}` : '';
  const grouped = String.raw`[1-9]\d{0,2}(?:[${thousands} '’]\d{3})+${indian}`;
  const spelling = new RegExp(`^(-?)(\\d*|${grouped})(?:[${decimal}](\\d+))?(e[+-]\\d+)?$`, 'i');
  return (text) => {
    if (WHOLE.test(text)) return readNumber(text);
    if (!NUMERALS.test(text)) return undefined;
    const signed = text
      .normalize('NFKC')
      .trim()
      .replace('−', '-')
      .replace(AS_NEGATIVE, '-$1$2')
      .replace(PLUS, '');
    const [, sign, whole, fraction, exponent = ''] = spelling.exec(signed) ?? [];
    if (!whole && !fraction) return undefined;
    return readNumber(`${sign}${whole.replace(/\D/g, '') || 0}${fraction ? `.${fraction}` : ''}${exponent}`);
  };
}

/** Both take spaces and apostrophes between thousands, and the signs of accountants. */
export const readWithDecimalComma = spellingReader(',', '.');
export const readWithDecimalPoint = spellingReader('.', ',');

/** A number as a query spells it. A whole one of any length stays exact. */
export function toNumeric(text: string): number | bigint | undefined {
  if (WHOLE.test(text)) return BigInt(text);
  return /^-?\d*\.?\d+(e[+-]?\d+)?$/i.test(text) ? Number(text) : undefined;
}

const AMOUNT = /^[\s(+−-]{0,12}\p{Sc}?[\s−-]?\d[\d\s.,'’]{0,40}(\p{Sc}|%|[A-Z]{3})?[)-]?$/u;
const DATE = /^\d\d?[./-]\d\d?[./-]\d\d(\d\d)?\b/;

/** Such as `$1,200`, `12,5` and `25.01.2024`: in a column of text, a range would pass them over or misplace them. */
export function defiesRanges(text: string): boolean {
  return (AMOUNT.test(text) && toNumeric(text) === undefined) || DATE.test(text);
}

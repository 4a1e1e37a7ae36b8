import type { Term } from '../../shared/query/filter';
import { badQuery, suggestion } from '../../shared/query/tokens';
import { intervalOf, type Interval } from '../engine/query/intervals';
import type { AddressBook, Token } from './address-book';

const HEX = /^0x[\da-f]+$/i;
const DECIMAL =
  /^(-?(?:\d{1,3}(?:[,_]\d{3})+|\d+))(?:\.(\d+))?(?:e([+-]?\d{1,3})(?!\d))?(?:\s+(\S.*)|([^\d.,_].*))?$/i;

/** `digits` times ten to the `exponent`. */
interface Written {
  digits: bigint;
  exponent: number;
  unit?: string;
}

function readNumber(text: string, field: string): Written {
  if (HEX.test(text)) return { digits: BigInt(text), exponent: 0 };
  const parts: (string | undefined)[] | null = /^0x/i.test(text) ? null : DECIMAL.exec(text);
  if (!parts) throw badQuery(`"${field}" takes a number such as 1500, 1e18 or 2.5USDC, not "${text}".`);
  const [, whole = '', fraction = '', exponent = '0', spacedUnit, unit = spacedUnit] = parts;
  return {
    digits: BigInt(whole.replace(/[,_]/g, '') + fraction),
    exponent: Number(exponent) - fraction.length,
    unit,
  };
}

function toRaw(text: string, field: string, token?: Token): bigint {
  const { digits, exponent } = readNumber(text, field);
  const power = exponent + (token?.decimals ?? 0);
  const scale = 10n ** BigInt(Math.abs(power));
  if (power >= 0) return digits * scale;
  if (digits % scale === 0n) return digits / scale;
  throw badQuery(
    token
      ? `${token.symbol} has ${token.decimals} decimals, and "${text}" has more.`
      : `"${text}" is not whole. A number is raw unless a token's symbol follows it, as in 2.5USDC.`,
  );
}

function tokensCalled(symbol: string, { tokens }: AddressBook): Token[] {
  const alike = tokens.filter((token) => token.symbol.toLowerCase() === symbol.toLowerCase());
  const exact = alike.filter((token) => token.symbol === symbol);
  if (alike.length > 0) return exact.length > 0 ? exact : alike;
  const symbols = tokens.map((token) => token.symbol);
  const hint = symbols.length > 0 ? `${suggestion(symbol, symbols)} Or give` : 'Give';
  throw badQuery(
    `No token has the symbol "${symbol}". ${hint} its address a label with a symbol and decimals.`,
  );
}

/** The raw integers that a term asks for: one interval, or one for each token that has the symbol which it names. */
export function integerIntervals(
  term: Exclude<Term, { op: 'has' }>,
  book: AddressBook,
): { interval: Interval; token?: Token }[] {
  const ends = term.op === 'range' ? [term.from, term.to] : term.op === 'equals' ? [term] : [];
  const units = ends.flatMap((end) => (end ? [readNumber(end.value, term.field).unit] : []));
  if (units.some((unit) => unit?.toLowerCase() !== units[0]?.toLowerCase()))
    throw badQuery(`Write one symbol at both ends of the range of "${term.field}", as in 1USDC..5USDC.`);
  const tokens = units[0] === undefined ? [undefined] : tokensCalled(units[0], book);
  return tokens.map((token) => ({
    token,
    interval: intervalOf(term, (text, field) => {
      const raw = toRaw(text, field, token);
      return [raw, raw + 1n];
    }),
  }));
}

import { Info } from 'luxon';
import { WakelineError } from '../../../shared/errors';

/** An expression for a format, and the groups that hold its fields. The clock's six groups start at `clock`. */
export interface TimePattern {
  expression: RegExp;
  year: number;
  month: number;
  day: number;
  clock: number;
}

// prettier-ignore
const STRFTIME: Record<string, string | undefined> = {
  Y: 'yyyy', y: 'yy', m: 'MM', b: 'MMM', B: 'MMM', h: 'MMM', d: 'dd', e: 'd', a: 'EEE', A: 'EEE',
  H: 'HH', k: 'H', I: 'hh', l: 'h', M: 'mm', S: 'ss', f: 'S', L: 'S', N: 'S', p: 'a', z: 'Z', Z: 'Z',
  F: 'yyyy-MM-dd', D: 'MM/dd/yy', T: 'HH:mm:ss', R: 'HH:mm',
};
const TOKEN = /'[^']*'|Do|([a-zA-Z])\1*|[^]/g;
const KNOWN_TOKEN = /^[yMdEcTHhkmsSfFaAtZzXx]/;
const WEEKDAY = String.raw`(?:\p{L}{2,}\.?,?\s+)??`;
const USUAL_JOINS = String.raw`T|_|,?\s+(?:at\s+|-\s+)?`;
const HALF_DAY = String.raw`(?:\s*([ap])\.?m\.?)?`;
// Browsers write the zone's name after the offset, and Java its id.
const OFFSET = String.raw`(?:\s*((?:UTC|GMT)?[+-]\d\d?(?::?\d\d)?|Z|\+?UTC|GMT)(?:\s*(?:UTC|\([^)]*\)|\[[^\]]*\]))?)?`;
const CLOCK_GROUPS = 6;
const LANGUAGES = ['en', 'de', 'fr', 'es', 'it', 'nl', 'pt'];

const isDate = (token: string): boolean => /^(y+|M+|dd?)$/.test(token);
const isClock = (token: string): boolean => /^[HhkmsSfFaAtZzXx]/.test(token);

/**
 * Takes Luxon, Java, moment, spreadsheet and strftime patterns. They fix the order of the date; the clock may have or
 * lack seconds, a fraction, AM or PM and an offset, and at the end of a value may be missing.
 */
export function compilePattern(format: string): TimePattern {
  const refusal = (cause: string): Error =>
    new WakelineError(
      'BAD_REQUEST',
      `The time format "${format}" ${cause}. Write it like dd/MM/yyyy HH:mm or %d/%m/%Y %H:%M.`,
    );
  const tokens = tokensOf(format);
  const unknown = tokens.find((token) => /^[a-z]/i.test(token) && !KNOWN_TOKEN.test(token));
  if (unknown) throw refusal(`has an unknown part "${unknown}"`);
  const fields = tokens.filter(isDate).map((token) => token[0]);
  if (fields.toSorted().join('') !== 'Mdy') throw refusal('needs one year, one month and one day');

  const dateEnd = tokens.findLastIndex(isDate) + 1;
  const clockStart = tokens.some(isClock) ? tokens.findIndex(isClock) : tokens.length;
  const clockTokens = tokens.slice(clockStart, tokens.findLastIndex(isClock) + 1);
  if (clockTokens.some(isDate)) throw refusal('has a part of the date inside the time of day');
  const isPacked = tokens.slice(0, dateEnd).every(isDate);
  const clock = clockSource(clockTokens, isPacked);
  const after = dateSource(tokens.slice(clockStart + clockTokens.length));
  const joins = [dateSource(tokens.slice(dateEnd, clockStart)) || (isPacked ? '' : 'T'), USUAL_JOINS];
  const source =
    clockStart < dateEnd
      ? dateSource(tokens.slice(0, clockStart)) + clock + after
      : `${dateSource(tokens.slice(0, dateEnd))}\\.?(?:(?:${joins.join('|')})${clock}(?:${after})?)?`;

  const before = tokens.slice(0, clockStart).filter(isDate).length;
  const groupOf = (field: string): number => {
    const position = fields.indexOf(field);
    return position + 1 + (position < before ? 0 : CLOCK_GROUPS);
  };
  const expression = new RegExp(`^${WEEKDAY}${source}$`, 'iu');
  return { expression, year: groupOf('y'), month: groupOf('M'), day: groupOf('d'), clock: before + 1 };
}

function dateSource(tokens: string[]): string {
  const parts = tokens.map((token, index) => {
    if (/^(E|ccc|ddd)/.test(token)) return '\\p{L}+\\.?';
    if (!isDate(token)) return literal(token);
    if (token[0] === 'y') return token === 'yy' ? '(\\d\\d)' : '(\\d{4})';
    if (token.length > 2) return '(\\p{L}{3,})\\.?';
    const isPacked = isDate(tokens[index - 1] ?? '') || isDate(tokens[index + 1] ?? '');
    return isPacked ? '(\\d\\d)' : '(\\d\\d?)(?:st|nd|rd|th|\\.)??';
  });
  return parts.join('');
}

function tokensOf(format: string): string[] {
  const unified = format.includes('%')
    ? format.replace(/%[-:.\d]*(.)|[a-z]+/gi, (text, code?: string) =>
        code ? (STRFTIME[code] ?? text) : `'${text}'`,
      )
    : format
        .replace(/HH(12|24)/i, 'HH')
        .replace(/\bMI\b/i, 'mm')
        .replace(/\bMON(TH)?\b/i, 'MMM')
        .replace(/\bAM\/PM\b/i, 'a')
        .replace(/\[([a-zA-Z ]+)\]/g, "'$1'")
        .replace(/[[\]]/g, '');
  const tokens: string[] = unified.trim().match(TOKEN) ?? [];
  let previous = '';
  return tokens.map((token) => {
    if (!/^[a-z]/i.test(token)) return token;
    // Spreadsheets spell months and minutes alike, and tell them apart by what comes before.
    if (/^m/i.test(token)) token = /^[hk]/i.test(previous) ? 'mm' : token.toUpperCase();
    else if (/^[YuD]/.test(token)) token = token === 'Do' ? 'd' : token.toLowerCase().replaceAll('u', 'y');
    return (previous = token.replace(/^L+/, (month) => 'M'.repeat(month.length)));
  });
}

function literal(token: string): string {
  const text = token.replace(/^'(.*)'$/, '$1').replace(/[.*+?^${}()|[\]\\/]/g, '\\$&');
  return text === ',' ? ',?' : text.replace(/\s+/g, '\\s+');
}

/** Hour, minute, second, fraction, half of the day and offset. */
function clockSource(tokens: string[], isDatePacked: boolean): string {
  const minute = tokens.indexOf('mm');
  if (minute < 0 && tokens.some((token) => /^[hk]/i.test(token)))
    return `(\\d\\d?)()()()${HALF_DAY}${OFFSET}`;
  const given = tokens.slice(1, Math.max(1, minute)).map(literal).join('');
  const isPacked = minute === 1 || (minute < 0 && isDatePacked);
  const mark = `(?:${given ? `${given}|` : ''}[:.]${isPacked ? '|' : ''})`;
  const point = `[.,:]${isPacked && tokens.some((token) => /^(SSS|f)/.test(token)) ? '?' : ''}`;
  const digits = isPacked ? '(\\d\\d)' : '(\\d\\d?)';
  return `${digits}${mark}${digits}(?:${mark}${digits}(?:${point}(\\d+))?)?${HALF_DAY}${OFFSET}`;
}

let monthNames: string[][] | undefined;

/** From 1, or NaN. A name may be cut short, as long as it means one month. */
export function monthOf(text: string): number {
  if (/^\d/.test(text)) return Number(text);
  monthNames ??= LANGUAGES.map((locale) => Info.months('long', { locale }).map((name) => name.toLowerCase()));
  const start = text.toLowerCase();
  const months = new Set(
    monthNames.flatMap((names) => names.flatMap((name, at) => (name.startsWith(start) ? [at + 1] : []))),
  );
  return months.size === 1 ? [...months][0] : NaN;
}

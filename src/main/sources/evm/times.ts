import { toCount } from './values';

// As seconds this is the year 5138, and as milliseconds 1973, so the size of a number tells its unit.
const MAX_SECONDS = 1e11;

const NANOSECONDS = /^\d{19}$/;

const YEAR_FIRST =
  /^(\d{4})[-/](\d\d)[-/](\d\d)[T ]+(\d\d?):(\d\d)(?::(\d\d)(?:[.,]\d+)?)? ?(?:Z|UTC|GMT)? ?(?:([+-]\d\d):?(\d\d)?)?$/i;

/** Such as 20240105000023. As a count of any unit it would lie in 1976 or after 2600. */
const PACKED = /^(20\d\d)(\d\d)(\d\d)T?(\d\d)(\d\d)(?:(\d\d)(?:\.?\d{3})?)?(Z|[+-]\d{4})?$/;

const NAMED_MONTH = /^(?:(\d\d?)[ -]([a-z]{3})[a-z]*|([a-z]{3})[a-z]*[ -](\d\d?),?)[ -](\d{4}),?/i;
const MONTHS = 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ');

/** Whole seconds since 1970, or NaN. No zone means UTC. Whether 01/02 is in January is not guessed. */
export function toSeconds(value: unknown): number {
  const seconds = Math.floor(value instanceof Date ? value.getTime() / 1000 : fromNumberOrText(value));
  return seconds >= 0 && seconds < MAX_SECONDS ? seconds : NaN;
}

function fromNumberOrText(value: unknown): number {
  const text = typeof value === 'number' && value >= MAX_SECONDS ? String(value) : value;
  const match = typeof text === 'string' ? YEAR_FIRST.exec(withYearFirst(text.trim())) : null;
  if (!match) {
    let count = typeof value === 'number' ? value : toCount(value);
    if (typeof value === 'string' && NANOSECONDS.test(value)) count = Number(value.slice(0, -9));
    for (let unit = 0; unit < 3 && count >= MAX_SECONDS; unit++) count /= 1000;
    return count;
  }
  const [, year, month, day, hour, minute, second = '00', zoneHours = '+00', zoneMinutes = '00'] = match;
  const date = `${year}-${month}-${day}`;
  // Date.parse would move 30 February into March.
  if (new Date(date).getUTCDate() !== Number(day)) return NaN;
  return Date.parse(`${date}T${hour.padStart(2, '0')}:${minute}:${second}${zoneHours}:${zoneMinutes}`) / 1000;
}

/** Respells `5 Jan 2024`, `January 5, 2024` and `20240105T000023`. */
function withYearFirst(text: string): string {
  const packed = PACKED.exec(text);
  if (packed) {
    const [, year, month, day, hour, minute, second = '00', offset = ''] = packed;
    return `${year}-${month}-${day}T${hour}:${minute}:${second}${offset}`;
  }
  const match = NAMED_MONTH.exec(text);
  if (!match) return text;
  const month = MONTHS.indexOf((match[2] ?? match[3]).toLowerCase()) + 1;
  const monthAndDay = [month, match[1] ?? match[4]].map((part) => String(part).padStart(2, '0'));
  return `${match[5]}-${monthAndDay.join('-')}${text.slice(match[0].length)}`;
}

import { toCount } from './values';

// As seconds this is the year 5138, and as milliseconds 1973, so the size of a number tells its unit.
const MAX_SECONDS = 1e11;

const YEAR_FIRST =
  /^(\d{4})[-/](\d\d)[-/](\d\d)[T ]+(\d\d?):(\d\d)(?::(\d\d)(?:[.,]\d+)?)? ?(?:Z|UTC|GMT)? ?(?:([+-]\d\d):?(\d\d)?)?$/i;

/** Whole seconds since 1970, or NaN. No zone means UTC. A date that does not start with its year is not read. */
export function toSeconds(value: unknown): number {
  const seconds = Math.floor(value instanceof Date ? value.getTime() / 1000 : fromNumberOrText(value));
  return seconds >= 0 && seconds < MAX_SECONDS ? seconds : NaN;
}

function fromNumberOrText(value: unknown): number {
  const match = typeof value === 'string' ? YEAR_FIRST.exec(value.trim()) : null;
  if (!match) {
    const count = typeof value === 'number' ? value : toCount(value);
    return count < MAX_SECONDS ? count : count / 1000;
  }
  const [, year, month, day, hour, minute, second = '00', zoneHours = '+00', zoneMinutes = '00'] = match;
  const date = `${year}-${month}-${day}`;
  // Date.parse would move 30 February into March.
  if (new Date(date).getUTCDate() !== Number(day)) return NaN;
  return Date.parse(`${date}T${hour.padStart(2, '0')}:${minute}:${second}${zoneHours}:${zoneMinutes}`) / 1000;
}

import { writeFileSync } from 'node:fs';
import { join } from 'node:path';

export const ODD_NAMES = [
  '<img onerror=alert(1)>',
  '=cmd()',
  'a"->b',
  "'quoted",
  '-1',
  'a,b;c',
  'two\nlines',
  'back\\Nslash &amp;',
  'Prüfung ✓',
  'constructor',
];
const CASES = ['NA', '007', '7', '@home', '1'.repeat(41), 'Ab', 'ab'];

/** By the second that they share, so that some tie and some are a nanosecond apart. */
const FRACTIONS = ['000000002', '000000001', '000000001', '000', '123456'];

/** Shuffled JSON Lines with ties, start times, odd names, and attributes that clash with the export's columns. */
export function writeAwkwardLog(folder: string, years = [1931, 1969, 2024, 2150]): string {
  const lines = Array.from({ length: 140 }, (_, row) => {
    const day = `${years[row % years.length]}-12-31`;
    const id = CASES[row % CASES.length];
    return JSON.stringify({
      ticket: id,
      step: ODD_NAMES[(row * row + (row >> 2)) % ODD_NAMES.length],
      began: `${day}T23:00:00Z`,
      ended: `${day}T23:59:59.${FRACTIONS[row % FRACTIONS.length]}Z`,
      'case:owner': `owner of ${id}`,
      'case:varies': `v${row % 2}`,
      Time: `clash ${row}`,
      '=header': '+formula',
      amount: row % 3 ? row - 70.5 : undefined,
      urgent: row % 2 === 0,
      due: row % 4 ? '2024-01-05T00:00:00Z' : '9999-12-31T00:00:00Z',
    });
  });
  const path = join(folder, 'awkward.jsonl');
  writeFileSync(path, lines.join('\n'));
  return path;
}

export const AWKWARD_MAPPING = [
  '--case',
  'ticket',
  '--activity',
  'step',
  '--time',
  'ended',
  '--start',
  'began',
];

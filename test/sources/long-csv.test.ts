import { expect, test } from 'vitest';
import { Dice } from '../../src/main/sources/demo/dice';
import { readCsvRows } from '../../src/main/sources/files/csv-rows';

const NOTES = ['plain', 'with, comma', 'say "so"', 'two\nlines', 'many\n'.repeat(5000)];

test.each([0, 0.0005, 0.01, 0.5])(
  'rows keep their cells and lines, with odd ones at a rate of %d',
  (rate) => {
    const dice = new Dice(7);
    const expected: unknown[] = [];
    let [text, line] = ['id,note\n', 2];
    for (let id = 0; id < 8000; id++) {
      const isOdd = dice.share() < rate;
      const note = isOdd ? NOTES[dice.share() < 0.02 ? 4 : dice.below(4)] : 'plain';
      const isBroken = isOdd && dice.share() < 0.1;
      text += isBroken
        ? `${id},"stray"quote\n`
        : `${id},${isOdd ? `"${note.replaceAll('"', '""')}"` : note}\n`;
      expected.push(isBroken ? [line] : [line, String(id), note]);
      line += isBroken ? 1 : note.split('\n').length;
    }
    const read: unknown[] = [];
    readCsvRows(
      {
        format: 'csv',
        bytes: Buffer.from(text),
        line: 1,
        separator: ',',
        header: ['id', 'note'],
        headerLine: 1,
        isPadded: false,
      },
      { row: (cells, at) => read.push([at, ...cells]), broken: (_, at) => read.push([at]) },
    );
    expect(read).toEqual(expected);
  },
);

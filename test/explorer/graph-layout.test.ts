import fc from 'fast-check';
import { expect, test } from 'vitest';
import { backLinesOf } from '../../src/renderer/graph/back-lines';
import type { Box, Line } from '../../src/renderer/graph/drawing';
import { layOut } from '../../src/renderer/graph/layout';

const line = (from: string, to: string, count: number): Line => ({ from, to, count });

test('the rarest line of a cycle is the one that runs against the flow', () => {
  const rare = line('b', 'c', 2);
  expect([...backLinesOf([line('a', 'b', 9), rare, line('c', 'a', 5), line('a', 'a', 1)])]).toEqual([rare]);
});

test('any graph is drawn whole, with no box on another', () => {
  const ids = 'abcdefghijkl'.split('');
  const boxes = ids.map((id, index): Box => ({
    id,
    label: id,
    text: [id],
    width: 80 + index * 9,
    height: 38,
  }));
  const id = fc.constantFrom(...ids);
  const anyLines = fc.uniqueArray(
    fc.tuple(id, id, fc.integer({ min: 1, max: 1e7 })).map((parts) => line(...parts)),
    { selector: ({ from, to }) => from + to, maxLength: 40, size: 'max' },
  );

  fc.assert(
    fc.property(anyLines, (lines) => {
      const drawing = layOut({ boxes, lines, viewport: { width: 1200, height: 600 } });
      expect(drawing.lines.map(({ from, to, count }) => line(from, to, count))).toEqual(lines);
      for (const { path } of drawing.lines) expect(path).toMatch(/^M[-\d.,CLe]+$/);
      const overlapping = drawing.boxes.filter((a) =>
        drawing.boxes.some(
          (b) =>
            a !== b &&
            Math.abs(a.x - b.x) < (a.width + b.width) / 2 &&
            Math.abs(a.y - b.y) < (a.height + b.height) / 2,
        ),
      );
      expect(overlapping).toEqual([]);
    }),
    { numRuns: 60 },
  );
});

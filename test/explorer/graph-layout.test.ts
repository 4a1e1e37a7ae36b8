import fc from 'fast-check';
import { expect, test } from 'vitest';
import { backLinesOf } from '../../src/renderer/graph/back-lines';
import { LINES_IN_GRID, type Box, type Drawing, type Line } from '../../src/renderer/graph/drawing';
import { layOut } from '../../src/renderer/graph/layout';

const line = (from: string, to: string, count: number): Line => ({ from, to, count });

const overlapping = ({ boxes }: Drawing) =>
  boxes.filter((a) =>
    boxes.some(
      (b) =>
        a !== b &&
        Math.abs(a.x - b.x) < (a.width + b.width) / 2 &&
        Math.abs(a.y - b.y) < (a.height + b.height) / 2,
    ),
  );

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
      expect(overlapping(drawing)).toEqual([]);
    }),
    { numRuns: 60 },
  );
});

test('a graph of thousands of boxes is drawn with all of them, its busiest lines and its ranked ones', () => {
  const ids = Array.from({ length: 2000 }, (_, at) => String(at));
  const boxes = ids.map((id, at): Box => ({ id, label: id, text: [id], width: 74 + (at % 90), height: 37 }));
  const ranked = { ...line('7', '7', 1), labelWidth: 96 };
  const lines = [
    ...ids.flatMap((id, at) => [1, 13].map((step) => line(id, ids[(at + step) % 2000], 2 * at + step))),
    ranked,
  ];
  const drawing = layOut({ boxes, lines, viewport: { width: 1200, height: 600 } });

  expect(drawing.boxes.map(({ id }) => id)).toEqual(ids);
  expect(overlapping(drawing)).toEqual([]);
  expect(drawing.boxes.filter(({ x, y }) => !(x < drawing.width && y < drawing.height))).toEqual([]);
  expect(drawing.lines).toHaveLength(LINES_IN_GRID);
  expect(drawing.lines.slice(0, 2)).toMatchObject([ranked, line('1999', '12', 4011)]);
  for (const { path } of drawing.lines) expect(path).toMatch(/^M[-\d.,Ce]+$/);
});

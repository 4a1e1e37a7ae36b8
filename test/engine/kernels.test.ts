import fc from 'fast-check';
import { expect, test } from 'vitest';
import { bytesAt } from '../../src/main/engine/store/batch';
import { BytesBuilder } from '../../src/main/engine/store/batch-builder';
import { sortRows } from '../../src/main/engine/store/fingerprint';
import { NumberReader, readNumbers, writeNumbers } from '../../src/main/engine/store/number-column';
import { PageWriter } from '../../src/main/engine/store/paged-file';
import { memorySource, Storage } from '../../src/main/engine/store/storage';
import { ValueSet } from '../../src/main/engine/store/value-set';

const runs = { seed: 1, numRuns: 1000 };

/** Lines with noise of every width, so that each packing and the edges between them come up. */
const columns = fc
  .record({
    base: fc.constantFrom(0, 1, 255, -1, 65_535, 2 ** 32 - 1, 1.7e9, -(2 ** 51), 2 ** 53 - 2 ** 34, 0.5),
    step: fc.constantFrom(0, 0, 1, 3, 1000, 2 ** 24),
    most: fc.constantFrom(0, 1, 254, 255, 256, 65_535, 2 ** 24 - 1, 2 ** 32 - 1, 2 ** 32),
    nullShare: fc.constantFrom(0, 0, 0.2, 1),
    draws: fc.array(fc.tuple(fc.constantFrom(0, 1, 0.5, 0.3), fc.integer({ min: 0, max: 9 })), {
      maxLength: 40,
      size: 'max',
    }),
  })
  .map(({ base, step, most, nullShare, draws }) =>
    Float64Array.from(draws, ([share, dice], row) =>
      dice < nullShare * 10 ? NaN : base + step * row + Math.floor(most * share),
    ),
  );

test('a column of numbers reads back exactly, whole and row by row', () => {
  const widths = new Set<number>();
  fc.assert(
    fc.property(columns, fc.integer({ min: 1, max: 16 }), (values, pageRows) => {
      const writer = new PageWriter();
      const layout = writeNumbers(writer, values, pageRows);
      const source = memorySource('numbers', writer.finish({}));
      const reader = new NumberReader(new Storage('', 2 ** 16), source, layout, Float64Array);
      widths.add(layout.width);
      expect(Array.from(values, (_, row) => reader.at(row))).toEqual([...values]);
      expect([...readNumbers(source, layout)]).toEqual([...values]);
    }),
    runs,
  );
  expect(widths).toEqual(new Set([0, 1, 2, 3, 4, 8]));
});

test('a set numbers values as a Map does, also after it was cleared', () => {
  const set = new ValueSet();
  const values = fc.array(fc.option(fc.uint8Array({ maxLength: 6, max: 2 })), {
    maxLength: 300,
    size: 'max',
  });
  fc.assert(
    fc.property(values, (all) => {
      const builder = new BytesBuilder();
      const model = new Map<string, number>();
      const expected = all.map((value, row) => {
        if (!value) return 0;
        builder.set(row, value);
        const hex = Buffer.from(value).toString('hex');
        return model.get(hex) ?? model.set(hex, model.size + 1).size;
      });
      set.clear();
      expect([...set.codesOf(builder.finish(all.length))]).toEqual(expected);
      expect(Array.from({ length: set.length }, (_, id) => bytesAt(set.values, id)?.toString('hex'))).toEqual(
        [...model.keys()],
      );
    }),
    { ...runs, numRuns: 200 },
  );
});

test('rows sort by their keys as in a stable sort', () => {
  const key = fc.oneof(
    fc.nat(3),
    fc.nat(3).map((high) => high * 2 ** 32),
    fc.maxSafeNat(),
  );
  fc.assert(
    fc.property(fc.array(fc.tuple(key, key), { maxLength: 50 }), (keys) => {
      const sorted = sortRows(Uint32Array.from(keys.keys()), [(row) => keys[row][0], (row) => keys[row][1]]);
      expect([...sorted]).toEqual(
        [...keys.keys()].sort((a, b) => keys[a][0] - keys[b][0] || keys[a][1] - keys[b][1]),
      );
    }),
    runs,
  );
});

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { JsonDocument } from '../../src/main/sources/files/json-document';
import { Columns } from '../../src/main/sources/log/columns';
import { documentReader } from '../../src/main/sources/log/json-events';
import { FlatObjects } from '../../src/main/sources/stream/flat-objects';

test('the fast path gives the cells that the general reader gives', () => {
  const digits = (maxLength: number) =>
    fc.string({
      unit: fc.constantFrom('0', '0', '1', '7', '9', '999999', '000000'),
      minLength: 1,
      maxLength,
    });
  const number = fc
    .tuple(fc.constantFrom('', '-'), digits(10), fc.option(digits(20).map((text) => `.${text}`)))
    .map((parts) => parts.join(''));
  const string = fc
    .string({ unit: fc.constantFrom('a', 'é', '"', '\\', '\t', ' ', '1', ':', ',') })
    .map((text) => JSON.stringify(text));
  const value = fc.oneof(
    number,
    string,
    fc.constantFrom(
      'true',
      'null',
      '""',
      '0',
      '-0',
      '1e3',
      '12.50',
      '12.0',
      '-0.0',
      '999999999.99999999999',
      '0.000001',
      '0.0000001',
      '"\t"',
    ),
  );
  let taken = 0;
  const property = fc.property(value, value, (first, second) => {
    const text = `{"a":${first}, "b:c": {"d":${second}}}`;
    const [fast, general] = [1, 2].map((line) => new Columns({ name: '', line }));
    const objects = new FlatObjects(fast);
    objects.learn({ a: 1, 'b:c': { d: null } });
    if (!objects.read(text)) return;
    taken++;
    documentReader([], general, { row() {}, broken() {} })(new JsonDocument(text, 1));
    expect([fast.names, fast.cells, fast.types]).toEqual([general.names, general.cells, general.types]);
  });
  fc.assert(property, { seed: 1, numRuns: 5000 });
  expect(taken).toBeGreaterThan(500);
});

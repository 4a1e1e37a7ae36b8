// Parquet and Arrow have no checksums that writers use, so damage may pass for data. It must do no more than that.
import { tableFromArrays, tableToIPC } from 'apache-arrow';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { many, TIME } from '../limits/inputs';
import { arrow, packZstd, parquet } from '../limits/packing';
import { eventsOf } from '../sources/log/support';
import { manglings, resultOf, runs } from './mangle';

const ROWS = 20;
const columns = {
  case: many(ROWS, (at) => `c${at % 3}`),
  activity: many(ROWS, (at) => `a${at}`),
  time: many(ROWS, () => TIME),
  number: many(ROWS, (at) => at),
  flag: many(ROWS, (at) => (at % 3 ? at % 2 === 0 : null)),
};
const columnData = Object.entries(columns).map(([name, data]) => ({ name, data }));

test.each<[string, () => Uint8Array]>([
  ['Parquet', () => parquet(columnData)],
  ['Parquet with Snappy', () => parquet(columnData, 'SNAPPY')],
  ['Parquet with zstd', () => parquet(columnData, 'ZSTD', packZstd)],
  ['an Arrow file', () => tableToIPC(tableFromArrays(columns), 'file')],
  ['an Arrow stream with LZ4', () => arrow(tableFromArrays(columns), 'LZ4_FRAME')],
])('%s that is mangled gives events or a typed error', async (_, make) => {
  const file = make();
  expect((await eventsOf(file)).map(({ activity }) => activity)).toEqual(columns.activity);
  await fc.assert(
    fc.asyncProperty(manglings(), async (mangle) => {
      const { code = 'BAD_ROW' } = await resultOf(() => eventsOf(mangle(file)));
      // A file whose first bytes are changed is taken for text.
      expect(code).toMatch(/^(BAD_ROW|BAD_FILE|TOO_LARGE|NEEDS_MAPPING|AMBIGUOUS_ENCODING)$/);
    }),
    runs(60),
  );
});

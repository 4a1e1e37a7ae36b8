import { WakelineError } from '../../../shared/errors';
import { errorAt, type Chunk } from '../files/chunk';
import { readChunks, type ChunkOptions } from '../files/chunks';
import type { Input } from '../files/inputs';
import { Columns } from './columns';
import { LOG_WRAPPERS } from './json-events';
import { findMapping, joinCells, usualColumn, type LogOptions, type Mapping } from './mapping';
import { readEvents } from './read-events';
import { CLOCK_ONLY, NO_TIME } from './time-formats';

const SAMPLE_BYTES = 256 * 1024;
const SAMPLE_ROWS = 500;
/** Enough to end the sample with the chunk, since rows may be large. */
const ENOUGH_ROWS = 50;
const MOST_CHUNK_CELLS = 2 ** 23;

/** The start of a file, and what it shows. */
export interface Sample {
  format: Chunk['format'];
  encoding?: string;
  sheets?: string[];
  sheet?: string;
  columns: string[];
  rows: string[][];
  mapping: Mapping;
}

export type Scope = Pick<ChunkOptions, 'scratch' | 'signal'>;

export function chunkOptions(
  { encoding, sheet }: LogOptions,
  scope: Scope,
  chunkBytes: number,
): ChunkOptions {
  return { ...scope, chunkBytes, encoding, sheet, wrappers: LOG_WRAPPERS };
}

export async function sampleFile(input: Input, options: LogOptions, scope: Scope): Promise<Sample> {
  const rows: string[][] = [];
  let found: Omit<Sample, 'rows' | 'mapping'> | undefined;
  let fault: WakelineError | undefined;
  const all = new Columns({ name: input.name, line: 1 });
  const activity = [options.activity ?? []].flat();

  for await (const { chunk, text } of readChunks(input, chunkOptions(options, scope, SAMPLE_BYTES))) {
    const columns = new Columns(chunk);
    const taken: string[][] = [];
    const part =
      chunk.format === 'parquet' ? { ...chunk, rowEnd: Math.min(chunk.rowEnd, SAMPLE_ROWS) } : chunk;
    await readEvents(part, activity, columns, {
      row: (cells) => {
        if (rows.length + taken.length < SAMPLE_ROWS) taken.push([...cells]);
      },
      broken: (cause, line) => void (fault ??= errorAt('BAD_ROW', chunk, line, cause)),
    });
    const indexes = columns.names.map((name) => all.indexOf(name));
    for (const cells of taken) {
      const row: string[] = [];
      indexes.forEach((index, column) => (row[index] = cells[column]));
      rows.push(row);
    }
    const sheets = chunk.format === 'xlsx' ? { sheets: chunk.sheets, sheet: chunk.sheet } : {};
    found = { format: chunk.format, encoding: text?.encoding, ...sheets, columns: all.names };
    if (rows.length >= ENOUGH_ROWS || fault) break;
  }
  if (fault && all.names.length === 0) throw fault;
  if (!found || all.names.length === 0)
    throw new WakelineError('BAD_FILE', `${input.name}: holds no events.`);

  return toSample(found, rows, options);
}

/** `rows` may be short. */
export function toSample(
  found: Omit<Sample, 'rows' | 'mapping'>,
  rows: string[][],
  options: LogOptions,
): Sample {
  const sample = {
    ...found,
    rows: rows.map((row) => found.columns.map((_, index) => row[index] ?? '')),
    mapping: findMapping(found.columns, options, found.format === 'xes'),
  };
  if (options.time === undefined) addDateColumn(sample);
  return sample;
}

/** An empty cell takes memory, but no bytes of JSON. So where rows fill few of many columns, chunks must be smaller. */
export function mostChunkBytes({ columns, rows }: Sample): number {
  let bytes = 0;
  for (const cells of rows)
    cells.forEach((cell, index) => (bytes += cell ? columns[index].length + cell.length : 0));
  return bytes > 0 ? Math.ceil((MOST_CHUNK_CELLS * bytes) / (rows.length * columns.length)) : Infinity;
}

/** The values of a time column that are not missing. */
export function timesOf({ columns, rows }: Sample, names: string[]): string[] {
  const indexes = names.map((name) => columns.indexOf(name));
  return rows.map((cells) => joinCells(cells, indexes, ' ')).filter((text) => !NO_TIME.test(text));
}

/** Where `Time` holds only the time of day, `Date` has the rest. */
function addDateColumn(sample: Sample): void {
  const { time } = sample.mapping;
  if (!CLOCK_ONLY.test(timesOf(sample, time)[0] ?? '')) return;
  time.unshift(
    ...usualColumn(
      sample.columns.filter((name) => !time.includes(name)),
      'time',
    ),
  );
}

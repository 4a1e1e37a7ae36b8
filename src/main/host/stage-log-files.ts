import { WakelineError } from '../../shared/errors';
import type { Notice } from '../../shared/replies';
import type { Request } from '../../shared/requests';
import type { Workshop } from '../engine/workshop';
import { readChunks, type ReadChunk } from '../sources/files/chunks';
import type { Input } from '../sources/files/inputs';
import { MAX_CHUNK_ROWS, MAX_COLUMNS, TOO_MANY_COLUMNS } from '../sources/log/columns';
import { settleDecimals, type ReadLog } from '../sources/log/decimals';
import type { Reading } from '../sources/log/parse-chunk';
import type { JobControl } from './jobs';
import type { StagedLog } from './log-staging';
import { addUpNotices, stageEach } from './stage-files';
import type { Tasks } from './tasks';

/** Even rows of four bytes then fit in a chunk's sequence numbers. */
const MAX_CHUNK_BYTES = 16 * 2 ** 20;
/** Kept of each file, for a question to quote. */
const EXAMPLE_ROWS = 20;

/** Parses the files of an event log on all workers. Each chunk has sequence numbers of its own, in input order. */
export async function stageLogFiles(
  workshop: Workshop<Tasks>,
  inputs: Input[],
  request: Request<'import'>,
  firstSequence: number,
  control: JobControl,
): Promise<StagedLog> {
  const { Assumptions } = await import('../sources/log/assumptions');
  const { planReading } = await import('../sources/log/plan');
  const { chunkOptions, mostChunkBytes, sampleFile } = await import('../sources/log/sample');
  const { signal } = control;
  const { scratch, settings } = workshop.job;
  const options = chunkOptions(request, { scratch, signal }, Math.min(settings.chunkBytes, MAX_CHUNK_BYTES));
  let nextSequence = firstSequence;
  const opened = new Map<Input, ReadLog>();

  const { results, skipped } = await stageEach(workshop, inputs, control, {
    async *read(input): AsyncGenerator<ReadChunk & { reading: Reading; assumed: Record<string, Notice> }> {
      const sample = await sampleFile(input, request, options);
      const reading = await planReading(input, sample, request, options, (chunks, trial, onFit) =>
        workshop.each(chunks, signal, async ({ chunk, transfer }) =>
          onFit(await workshop.run('fitTimeFormats', { chunk, ...trial }, transfer)),
        ),
      );
      const log: ReadLog = {
        sample: { ...sample, rows: sample.rows.slice(0, EXAMPLE_ROWS) },
        parts: [],
        pointedColumns: [],
      };
      opened.set(input, log);
      const assumptions = new Assumptions(input.name, sample, request);
      const chunkBytes = Math.min(options.chunkBytes, mostChunkBytes(sample));
      for await (const read of readChunks(input, { ...options, chunkBytes })) {
        if (read.chunk.format === 'xlsx') log.pointedColumns = read.chunk.pointedColumns;
        yield { ...read, reading, assumed: assumptions.upTo(read) };
      }
    },
    async stage({ chunk, transfer, reading, assumed }) {
      const first = nextSequence;
      nextSequence += MAX_CHUNK_ROWS;
      const { staged, notices } = await workshop.run(
        'stageLogChunk',
        { chunk, reading, firstSequence: first },
        transfer,
      );
      return { staged, notices: { ...assumed, ...notices }, first };
    },
    hasRows: ({ staged }) => staged !== undefined,
  });

  const files = new Map<Input, StagedLog['files'][number]>();
  for (const { input, result } of results) {
    if (result.staged) opened.get(input)?.parts.push(result.staged);
    const first = files.get(input)?.sequences[0] ?? result.first;
    files.set(input, { name: input.name, sequences: [first, result.first + MAX_CHUNK_ROWS - 1] });
  }
  for (const [{ name }, log] of opened) settleDecimals(name, log, request.decimal);
  const staged = results.flatMap(({ result }) => result.staged ?? []);
  const notices = [...skipped, ...addUpNotices(results.map(({ result }) => result))];
  if (staged.length === 0) {
    const cause = notices.at(-1)?.message ?? `${inputs[0].name} holds no events.`;
    throw new WakelineError('BAD_FILE', `There is nothing to import. ${cause}`);
  }
  if (new Set(staged.flatMap(({ attributes }) => attributes.map(([name]) => name))).size > MAX_COLUMNS) {
    throw new WakelineError('BAD_FILE', `Taken together, ${TOO_MANY_COLUMNS}`);
  }
  return { files: [...files.values()], staged, notices };
}

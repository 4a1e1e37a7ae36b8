import { WakelineError, type ErrorCode } from '../../shared/errors';
import type { Notice } from '../../shared/replies';
import type { Workshop } from '../engine/workshop';
import type { ParseOptions } from '../sources/evm/parse-chunk';
import { lineLabel } from '../sources/files/chunk';
import { readChunks, type ChunkOptions, type ReadChunk } from '../sources/files/chunks';
import type { Input } from '../sources/files/inputs';
import type { JobControl } from './jobs';
import type { Staged, Tasks } from './tasks';

export const NO_FILES = 'There is no file to import in that folder.';
/** Why a file that came with a folder may be skipped. */
const NOT_DATA: ErrorCode[] = ['BAD_FILE', 'NEEDS_MAPPING'];

/** How the files of one kind are cut and staged. */
interface Stager<Read extends ReadChunk, Result> {
  read(input: Input): AsyncIterable<Read>;
  stage(read: Read): Promise<Result>;
  hasRows(result: Result): boolean;
}

/** Parses files of chain data on all workers. */
export async function stageFiles(
  workshop: Workshop<Tasks>,
  inputs: Input[],
  { encoding, sheet, ...options }: ParseOptions & Pick<ChunkOptions, 'encoding' | 'sheet'>,
  control: JobControl,
): Promise<{ staged: Staged[]; skipped: Notice[]; inputLabels: string[] }> {
  const { scratch, settings } = workshop.job;
  const inputLabels: string[] = [];
  const { results, skipped } = await stageEach(workshop, inputs, control, {
    read: (input) =>
      readChunks(input, {
        chunkBytes: settings.chunkBytes,
        scratch,
        signal: control.signal,
        encoding,
        sheet,
      }),
    stage({ chunk, transfer }) {
      inputLabels[chunk.input] = lineLabel(chunk);
      return workshop.run('stageChunk', { chunk, options }, transfer);
    },
    hasRows: ({ run }) => run.length > 0,
  });
  return { staged: results.map(({ result }) => result), skipped, inputLabels };
}

/** Stages every chunk, in input order. A file that holds nothing to import is skipped, as long as another does. */
export async function stageEach<Read extends ReadChunk, Result>(
  workshop: Workshop<Tasks>,
  inputs: Input[],
  control: JobControl,
  stager: Stager<Read, Result>,
): Promise<{ results: { input: Input; result: Result }[]; skipped: Notice[] }> {
  const refusals = new Map<Input, WakelineError>();

  function skipOrThrow(input: Input, error: unknown): undefined {
    if (!(error instanceof WakelineError)) throw error;
    if (error.code !== 'DECODED_ROWS' && !(NOT_DATA.includes(error.code) && input.inFolder)) throw error;
    if (!refusals.has(input)) refusals.set(input, error);
    return undefined;
  }

  async function* allChunks(): AsyncGenerator<{ input: Input; read: Read }> {
    const total = inputs.reduce((sum, { size }) => sum + size, 1);
    let before = 0;
    for (const input of inputs) {
      try {
        for await (const read of stager.read(input)) {
          if (refusals.has(input)) break;
          control.report('reading', Math.min(1, (before + read.bytesRead) / total));
          yield { input, read };
        }
      } catch (error) {
        skipOrThrow(input, error);
      }
      before += input.size;
    }
  }

  const results = await workshop.each(allChunks(), control.signal, async ({ input, read }) => ({
    input,
    result: await stager.stage(read).catch((error) => skipOrThrow(input, error)),
  }));
  for (const { input, result } of results) {
    const refusal = refusals.get(input);
    // Skipping the rest of a file that has rows would lose them.
    if (refusal && result && stager.hasRows(result)) throw refusal;
  }
  const skipped = inputs.flatMap((input) => refusals.get(input) ?? []);
  if (skipped.length === inputs.length) {
    throw (
      skipped.find(({ code }) => code === 'NEEDS_MAPPING') ??
      skipped[0] ??
      new WakelineError('BAD_FILE', NO_FILES)
    );
  }
  return {
    results: results.flatMap(({ input, result }) =>
      result && !refusals.has(input) ? [{ input, result }] : [],
    ),
    skipped: skipped.map(({ message }) => ({ message: `Skipped ${message}`, count: 1 })),
  };
}

/** One notice for each cause, which quotes its first case. */
export function addUpNotices(parts: { notices: Record<string, Notice> }[]): Notice[] {
  const byCause = new Map<string, Notice>();
  for (const [cause, notice] of parts.flatMap(({ notices }) => Object.entries(notices))) {
    const first = byCause.get(cause);
    if (first) first.count += notice.count;
    else byCause.set(cause, { ...notice });
  }
  return [...byCause.values()];
}

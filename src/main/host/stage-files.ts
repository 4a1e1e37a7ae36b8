import { WakelineError } from '../../shared/errors';
import type { Notice } from '../../shared/replies';
import type { Workshop } from '../engine/workshop';
import type { ParseOptions } from '../sources/evm/parse-chunk';
import { lineLabel } from '../sources/files/chunk';
import { readChunks, type ReadChunk } from '../sources/files/chunks';
import type { Input } from '../sources/files/inputs';
import type { JobControl } from './jobs';
import type { Staged, Tasks } from './tasks';

/** Parses the files on all workers. One that holds nothing to import is skipped, as long as another does. */
export async function stageFiles(
  workshop: Workshop<Tasks>,
  inputs: Input[],
  options: ParseOptions,
  control: JobControl,
): Promise<{ staged: Staged[]; skipped: Notice[]; inputLabels: string[] }> {
  const { signal } = control;
  const { scratch, settings } = workshop.job;
  const refusals = new Map<Input, WakelineError>();
  const inputLabels: string[] = [];

  function skipOrThrow(input: Input, error: unknown): undefined {
    if (!(error instanceof WakelineError)) throw error;
    if (error.code !== 'DECODED_ROWS' && !(error.code === 'BAD_FILE' && input.inFolder)) throw error;
    if (!refusals.has(input)) refusals.set(input, error);
    return undefined;
  }

  async function* allChunks(): AsyncGenerator<ReadChunk & { input: Input }> {
    const total = inputs.reduce((sum, { size }) => sum + size, 1);
    let before = 0;
    for (const input of inputs) {
      try {
        for await (const read of readChunks(input, { chunkBytes: settings.chunkBytes, scratch, signal })) {
          if (refusals.has(input)) break;
          control.report('reading', Math.min(1, (before + read.bytesRead) / total));
          inputLabels[input.index] = lineLabel(read.chunk);
          yield { input, ...read };
        }
      } catch (error) {
        skipOrThrow(input, error);
      }
      before += input.size;
    }
  }

  const results = await workshop.each(allChunks(), signal, async ({ input, chunk, transfer }) => ({
    input,
    staged: await workshop
      .run('stageChunk', { chunk, options }, transfer)
      .catch((error) => skipOrThrow(input, error)),
  }));
  for (const { input, staged } of results) {
    const refusal = refusals.get(input);
    // Skipping the rest of a file that has rows would lose them.
    if (refusal && staged?.run.length) throw refusal;
  }
  const skipped = inputs.flatMap((input) => refusals.get(input) ?? []);
  if (skipped.length === inputs.length) {
    throw skipped[0] ?? new WakelineError('BAD_FILE', 'There is no file to import in that folder.');
  }
  return {
    staged: results.flatMap(({ input, staged }) => (staged && !refusals.has(input) ? [staged] : [])),
    skipped: skipped.map(({ message }) => ({ message: `Skipped ${message}`, count: 1 })),
    inputLabels,
  };
}

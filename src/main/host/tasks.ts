import { toOutcome, type Outcome } from '../../shared/errors';
import type { Piece } from '../engine/slices';
import { spill } from '../engine/spill';
import { mergeBatches } from '../engine/store/batch-merge';
import type { Fact } from '../engine/store/claims';
import { release, releaseBatches } from '../engine/store/release';
import { Storage } from '../engine/store/storage';
import { engineTasks } from '../engine/tasks';
import type { TaskCall, TaskTable, Workspace } from '../engine/workshop';
import type { ChainFiles, Clue, Destination, ParsedChunk } from '../sources/chain-files';
import type { DemoPart } from '../sources/demo/calendar';
import type { ParseOptions } from '../sources/evm/parse-chunk';
import { lineLabel, type Chunk } from '../sources/files/chunk';
import { chainFiles, type ChainName } from './chain-files';
import { kinds } from './kinds';
import { logTasks } from './log-tasks';

/** A parsed chunk whose rows wait in scratch as a sorted run. */
export type Staged = Omit<ParsedChunk, 'batch'> & { run: Piece[] };

const filesOf = ({ schema }: Workspace): ChainFiles => chainFiles[schema.name as ChainName];

function stage(workspace: Workspace, { batch, ...rest }: ParsedChunk, inputLabels: string[]): Staged {
  const merged = mergeBatches(workspace.schema, [batch], inputLabels);
  const run = spill(workspace, merged);
  releaseBatches([batch, merged]);
  return { ...rest, run };
}

const tasks = {
  ...engineTasks,
  ...logTasks,

  async stageChunk(
    workspace: Workspace,
    { chunk, options }: { chunk: Chunk; options: ParseOptions },
  ): Promise<Staged> {
    // A conflict inside a chunk can only name its own input.
    const inputLabels: string[] = [];
    inputLabels[chunk.input] = lineLabel(chunk);
    const parsed = await filesOf(workspace).parseChunk(chunk, options);
    if ('bytes' in chunk) release(chunk.bytes);
    return stage(workspace, parsed, inputLabels);
  },

  async followClues(
    workspace: Workspace,
    { clues, destination }: { clues: Clue[]; destination: Destination },
  ): Promise<Fact[]> {
    return (await filesOf(workspace).followClues?.(clues, destination)) ?? [];
  },

  async stageDemo(workspace: Workspace, part: DemoPart): Promise<Staged> {
    const { generateDemo } = await import('../sources/demo/generate');
    return stage(workspace, generateDemo(part), []);
  },
};

export type Tasks = typeof tasks;

export async function runTask({
  task,
  kind,
  settings,
  directory,
  scratch,
  input,
}: TaskCall): Promise<Outcome<unknown>> {
  // A task reads each column about once, so it needs room for little more than one segment.
  const storage = new Storage(directory, settings.segmentBytes);
  const table: TaskTable = tasks;
  const outcome = await toOutcome(() =>
    table[task]({ schema: kinds[kind].schema, settings, storage, scratch }, input as never),
  );
  storage.close();
  return outcome;
}

import { toOutcome, type Outcome } from '../../shared/errors';
import type { Piece } from '../engine/slices';
import { spill } from '../engine/spill';
import { fromOrigin } from '../engine/store/batch';
import { mergeBatches } from '../engine/store/batch-merge';
import { Storage } from '../engine/store/storage';
import { engineTasks } from '../engine/tasks';
import type { TaskCall, TaskTable, Workspace } from '../engine/workshop';
import type { DemoPart } from '../sources/demo/calendar';
import { parseChunk } from '../sources/evm/parse-chunk';
import type { Chunk } from '../sources/files/chunk';
import type { Parsed } from '../sources/parsed';
import { kinds } from './kinds';

/** A parsed chunk whose rows wait in scratch as a sorted run. */
export type Staged = Omit<Parsed, 'batch'> & { run: Piece[] };

function stage(workspace: Workspace, { batch, ...rest }: Parsed, inputName: string): Staged {
  // A chunk has one input, so that is the only name which a conflict inside it can need.
  const inputNames: string[] = [];
  inputNames[fromOrigin(batch[0].origins[0] ?? 0).input] = inputName;
  return { ...rest, run: spill(workspace, mergeBatches(workspace.schema, [batch], inputNames)) };
}

const tasks = {
  ...engineTasks,

  async stageChunk(
    workspace: Workspace,
    input: { chunk: Chunk; name: string; options: Parameters<typeof parseChunk>[1] },
  ): Promise<Staged> {
    return stage(workspace, await parseChunk(input.chunk, input.options), input.name);
  },

  async stageDemo(workspace: Workspace, part: DemoPart): Promise<Staged> {
    const { generateDemo } = await import('../sources/demo/generate');
    return stage(workspace, generateDemo(part), 'the demo');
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

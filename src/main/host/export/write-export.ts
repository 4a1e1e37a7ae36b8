import { isAbsolute, resolve } from 'node:path';
import { WakelineError } from '../../../shared/errors';
import type { Request } from '../../../shared/requests';
import type { Engine } from '../../engine/engine';
import type { Counters } from '../../engine/mining/counters';
import { countOf } from '../../engine/mining/totals';
import { Pace } from '../../engine/query/pace';
import type { JobControl } from '../jobs';
import { graph } from '../queries';
import type { Selection } from '../selection';
import { summarise } from '../summaries';
import type { SaveFile } from './by-day';
import { lengthOf } from './cells';
import { formatOf, WRITERS } from './formats';
import { replaceFile } from './replace-file';
import { encodedRows } from './rows';
import { tableOf } from './table';
import { ColumnWidened } from './typed-cells';
import type { View } from './view';

export interface Exported {
  path: string;
  format: string;
  events: number;
  bytes: number;
}

/** Counts and reports what a format takes from the selection, and lets other requests in between batches. */
async function viewOf(
  engine: Engine,
  selection: Selection,
  counters: Counters,
  control: JobControl,
  onCount: (events: number) => void,
): Promise<View> {
  const { version, perspective } = selection;
  const dataset = summarise(engine, version.record.name, version);
  const table = await tableOf(selection, counters);
  const pace = new Pace(control.signal);
  return {
    dataset,
    perspective,
    table,
    async *rows(encode, order = dataset.kind === 'log' ? 'case' : 'time') {
      const total = await countOf(selection, counters);
      const columns = table.fixed.length + table.attributes.length;
      let done = 0;
      onCount(done);
      for await (const cells of encodedRows({ ...selection, pace }, order, encode, columns)) {
        yield cells;
        onCount((done += lengthOf(cells)));
        control.report('writing', Math.min(1, done / total));
        await pace.rest();
      }
    },
    async graph() {
      const drawn = await graph(selection, counters);
      onCount(drawn.events);
      return drawn;
    },
  };
}

/** Begins again whenever a column has had to take a wider type. */
async function untilFitting(write: () => Promise<number>): Promise<number> {
  for (;;) {
    try {
      return await write();
    } catch (error) {
      if (!(error instanceof ColumnWidened)) throw error;
    }
  }
}

async function writeByDay(
  engine: Engine,
  view: View,
  { path, bucket }: Request<'export'>,
  signal: AbortSignal,
): Promise<number> {
  const { intoBucket, intoFolder } = await import('./by-day');
  const { writeDays } = await import('./day-files');
  const write = (save: SaveFile): Promise<number> => untilFitting(() => writeDays(view, save));
  if (!bucket) return intoFolder(resolve(path), signal, write);
  const client = await engine.storage.buckets.open(bucket, engine.settings.bucketTimeoutMs);
  return engine.inWorkshop(view.dataset.kind, ({ job }) => intoBucket(client, job.scratch, signal, write));
}

export async function writeExport(
  engine: Engine,
  selection: Selection,
  counters: Counters,
  request: Request<'export'>,
  control: JobControl,
): Promise<Exported> {
  const { path, bucket } = request;
  const byDay = request.byDay || bucket !== undefined;
  if (bucket && path) throw new WakelineError('BAD_REQUEST', 'Give a path or a bucket, but not both.');
  if (!bucket && !isAbsolute(path))
    throw new WakelineError('BAD_REQUEST', `The path "${path}" is not absolute.`);
  const format = request.format ?? (byDay ? 'parquet' : formatOf(path));
  if (byDay && format !== 'parquet')
    throw new WakelineError('BAD_REQUEST', 'An export by day is in Parquet.');
  control.report('writing', 0);
  const write = await WRITERS[format]();
  let events = 0;
  const view = await viewOf(engine, selection, counters, control, (count) => (events = count));
  const bytes = await (byDay
    ? writeByDay(engine, view, request, control.signal)
    : untilFitting(() => replaceFile(path, write(view), control.signal)));
  return { path: bucket?.url ?? path, format, events, bytes };
}

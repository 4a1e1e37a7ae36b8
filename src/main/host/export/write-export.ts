import { isAbsolute, resolve } from 'node:path';
import { WakelineError } from '../../../shared/errors';
import type { Request } from '../../../shared/requests';
import type { Engine } from '../../engine/engine';
import { Pace } from '../../engine/query/pace';
import type { ExportSource } from '../export-source';
import type { JobControl } from '../jobs';
import type { SaveFile } from './by-day';
import { formatOf, WRITERS } from './formats';
import { replaceFile } from './replace-file';
import { ColumnWidened, tableOf } from './table';
import type { View } from './view';

export interface Exported {
  path: string;
  format: string;
  events: number;
  bytes: number;
}

/** Counts and reports what a format takes from the source, and lets other requests in between batches. */
function watch(source: ExportSource, control: JobControl, onCount: (events: number) => void): View {
  const pace = new Pace(control.signal);
  return {
    dataset: source.dataset,
    table: tableOf(source),
    async *events(order = source.dataset.kind === 'log' ? 'case' : 'time') {
      const total = await source.count();
      let done = 0;
      onCount(done);
      for await (const batch of source.events(order)) {
        if (batch.length === 0) continue;
        yield batch;
        onCount((done += batch.length));
        control.report('writing', Math.min(1, done / total));
        await pace.rest();
      }
    },
    async graph() {
      const graph = await source.graph();
      onCount(graph.events);
      return graph;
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
  source: ExportSource,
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
  const view = watch(source, control, (count) => (events = count));
  const bytes = await (byDay
    ? writeByDay(engine, view, request, control.signal)
    : untilFitting(() => replaceFile(path, write(view), control.signal)));
  return { path: bucket?.url ?? path, format, events, bytes };
}

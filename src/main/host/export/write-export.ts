import { isAbsolute } from 'node:path';
import { WakelineError } from '../../../shared/errors';
import type { Request } from '../../../shared/requests';
import { Pace } from '../../engine/query/pace';
import type { ExportSource } from '../export-source';
import type { JobControl } from '../jobs';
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

export async function writeExport(
  source: ExportSource,
  { path, format = formatOf(path) }: Request<'export'>,
  control: JobControl,
): Promise<Exported> {
  if (!isAbsolute(path)) throw new WakelineError('BAD_REQUEST', `The path "${path}" is not absolute.`);
  control.report('writing', 0);
  const write = await WRITERS[format]();
  let events = 0;
  const view = watch(source, control, (count) => (events = count));
  for (;;) {
    try {
      const bytes = await replaceFile(path, write(view), control.signal);
      return { path, format, events, bytes };
    } catch (error) {
      if (!(error instanceof ColumnWidened)) throw error;
    }
  }
}

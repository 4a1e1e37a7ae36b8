import type { Replies } from '../../shared/replies';
import type { Request } from '../../shared/requests';
import { writeExport } from './export/write-export';
import type { Host } from './host';
import { select } from './selection';

export function exportView(
  { engine, jobs }: Host,
  request: Request<'export'>,
  signal: AbortSignal,
): Promise<Replies['export']> {
  return jobs.run(request, signal, (control) =>
    select(engine, request, control.signal, (selection, counters) =>
      writeExport(engine, selection, counters, request, control),
    ),
  );
}

import type { Event, Replies } from '../../shared/replies';
import type { Request } from '../../shared/requests';
import { eachCaseBlock } from '../engine/mining/case-order';
import { requireEvents } from '../engine/mining/counted';
import { Shelf, viewAs } from '../engine/mining/shelf';
import { countOf } from '../engine/mining/totals';
import { Places } from '../engine/query/marks';
import { mapFetching } from '../engine/store/absent-bytes';
import { decodingOf } from './event-types';
import type { ExportSource } from './export-source';
import { writeExport } from './export/write-export';
import type { Host } from './host';
import { graph, listEvents, toEvents } from './queries';
import { select, type Selection } from './selection';
import { summarise } from './summaries';

const BATCH_EVENTS = 4096;

async function* byTime(selection: Selection): AsyncGenerator<Event[]> {
  let cursor: string | null = null;
  do {
    const page: Awaited<ReturnType<typeof listEvents>> = await listEvents(selection, {
      limit: BATCH_EVENTS,
      oldestFirst: true,
      cursor,
    });
    const events = page.events.filter((event) => event.case !== '');
    if (events.length > 0) yield events;
    cursor = page.next;
  } while (cursor !== null);
}

async function* byCase(selection: Selection): AsyncGenerator<Event[]> {
  requireEvents(selection.version, 'export of events');
  const numbering = Places.of(selection.version.segments);
  const shelf = new Shelf(selection.storage.directory, numbering.length > selection.settings.sortRows);
  try {
    const tickets: number[] = [];
    await eachCaseBlock(selection, (block) => tickets.push(shelf.put([block.places()])));
    for (const ticket of tickets) {
      const places = viewAs(Uint32Array, shelf.take(ticket)[0]);
      for (let from = 0; from < places.length; from += BATCH_EVENTS) {
        const batch = [...places.subarray(from, from + BATCH_EVENTS)];
        yield toEvents(selection, await mapFetching(batch, (place) => numbering.eventAt(place)));
      }
    }
  } finally {
    shelf.close();
  }
}

export function exportView(
  { engine, jobs }: Host,
  request: Request<'export'>,
  signal: AbortSignal,
): Promise<Replies['export']> {
  return jobs.run(request, signal, (control) =>
    select(engine, request, control.signal, async (selection, counters) => {
      const source: ExportSource = {
        dataset: summarise(engine, request.dataset, selection.version),
        hasStarts: selection.version.record.log?.hasStarts ?? false,
        decoding: await decodingOf(selection, counters),
        count: () => countOf(selection, counters),
        events: (order) => (order === 'time' ? byTime : byCase)(selection),
        graph: () => graph(selection, counters),
      };
      return writeExport(engine, source, request, control);
    }),
  );
}

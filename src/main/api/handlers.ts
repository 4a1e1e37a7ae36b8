import type { Replies } from '../../shared/replies';
import type { Method, Request } from '../../shared/requests';
import { countEvents } from '../engine/query/scan';
import type { Host } from '../host/host';
import { block, resolve, transaction } from '../host/lookups';
import { dayChart, graph, listEvents, select, stats, summarise } from '../host/queries';

export type Handlers = {
  [M in Method]: (request: Request<M>, signal: AbortSignal) => Replies[M] | Promise<Replies[M]>;
};

/** The one table behind all three doors. */
export function createHandlers(host: Host): Handlers {
  const { engine, jobs } = host;
  // Loaded on demand, so that a lookup from the command line starts quickly.
  const imports = (): Promise<typeof import('../host/imports')> => import('../host/imports');
  return {
    datasets: () => ({ datasets: engine.datasets.map(({ name }) => summarise(engine, name)) }),
    resolve: (request) => resolve(engine, request),
    block: (request) => block(engine, request),
    transaction: (request) => transaction(engine, request),
    events: (request, signal) =>
      select(engine, request, signal, (selection) => listEvents(selection, request)),
    count: (request, signal) =>
      select(engine, request, signal, async (query) => ({ count: await countEvents(query) })),
    days: (request, signal) => select(engine, request, signal, dayChart),
    dfg: (request, signal) => select(engine, request, signal, graph),
    stats: (request, signal) => select(engine, request, signal, stats),
    import: async (request, signal) => (await imports()).importFiles(host, request, signal),
    demo: async (request, signal) => (await imports()).importDemo(host, request, signal),
    jobs: () => ({ jobs: jobs.list() }),
    cancel: ({ job }) => ({ cancelled: jobs.cancel(job) }),
    async compact({ dataset }, signal) {
      while (await engine.upkeepOf(dataset).work(true)) signal.throwIfAborted();
      return { dataset: summarise(engine, dataset) };
    },
    async delete({ dataset }) {
      await engine.delete(dataset);
      return { deleted: dataset };
    },
  };
}

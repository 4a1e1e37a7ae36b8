import { countOf } from '../engine/mining/totals';
import type { Host } from '../host/host';
import { block, resolve, transaction } from '../host/lookups';
import * as queries from '../host/queries';
import { select } from '../host/selection';
import { summarise } from '../host/summaries';
import { annotationHandlers } from './handlers/annotations';
import { chartHandlers } from './handlers/charts';
import { savedViewHandlers } from './handlers/saved-views';
import { searchHandlers } from './handlers/search';
import { servingHandlers } from './handlers/serving';
import { sourceHandlers } from './handlers/sources';
import { storeHandlers } from './handlers/store';
import type { Handlers } from './handlers/types';
import { verifyHandlers } from './handlers/verify';

// Loaded on demand, so that a lookup from the command line starts quickly.
const imports = (): Promise<typeof import('../host/imports')> => import('../host/imports');
const logs = (): Promise<typeof import('../host/log-imports')> => import('../host/log-imports');

/** The one table behind all three doors. */
export function createHandlers(host: Host): Handlers {
  const { engine, jobs } = host;
  return {
    datasets: () => ({ datasets: engine.datasets.map(({ name }) => summarise(engine, name)) }),
    resolve: (request) => resolve(engine, request),
    block: (request) => block(engine, request),
    transaction: (request) => transaction(engine, request),
    events: (request, signal) =>
      select(engine, request, signal, (selection) => queries.listEvents(selection, request)),
    count: (request, signal) =>
      select(engine, request, signal, async (...given) => ({ count: await countOf(...given) })),
    days: (request, signal) => select(engine, request, signal, queries.dayChart),
    dfg: (request, signal) =>
      select(engine, request, signal, (...given) => queries.graph(...given, request.durations)),
    relationDays: (request, signal) =>
      select(engine, request, signal, (...given) => queries.relationDays(...given, request)),
    variants: (request, signal) =>
      select(engine, request, signal, (selection) => queries.variants(selection, request)),
    cases: (request, signal) =>
      select(engine, request, signal, (selection) => queries.cases(selection, request)),
    stats: (request, signal) => select(engine, request, signal, queries.stats),
    export: async (request, signal) => (await import('../host/exports')).exportView(host, request, signal),
    preview: async (request, signal) => (await imports()).preview(host, request, signal),
    import: async (request, signal) => (await imports()).importFiles(host, request, signal),
    demo: async (request, signal) => (await imports()).importDemo(host, request, signal),
    undo: async (request, signal) => (await logs()).undo(engine, request, signal),
    configure: async (request, signal) => (await logs()).configure(engine, request, signal),
    jobs: () => ({ jobs: jobs.list() }),
    cancel: ({ job }) => ({ cancelled: jobs.cancel(job) }),
    ...annotationHandlers(host),
    ...chartHandlers(host),
    ...savedViewHandlers(host),
    ...searchHandlers(host),
    ...servingHandlers(host),
    ...sourceHandlers(host),
    ...storeHandlers(host),
    ...verifyHandlers(host),
  };
}

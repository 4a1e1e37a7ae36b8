import type { chartRequests } from '../../../shared/charts';
import type { GraphPart } from '../../../shared/map';
import type { Request } from '../../../shared/requests';
import type { Host } from '../../host/host';
import { select } from '../../host/selection';
import type { HandlersOf } from './types';

// Loaded on demand, so that a lookup from the command line starts quickly.
const graphs = (): Promise<typeof import('../../host/charts/graphs')> => import('../../host/charts/graphs');
const values = (): Promise<typeof import('../../host/charts/values')> => import('../../host/charts/values');

export function chartHandlers({ engine }: Host): HandlersOf<typeof chartRequests> {
  const fromGraph = <R extends Request<'map' | 'relations' | 'matrix'>, T extends object>(
    request: R,
    signal: AbortSignal,
    part: (whole: GraphPart, request: R) => T,
  ) =>
    select(engine, request, signal, async (...given) =>
      part(await (await graphs()).graphOf(engine, ...given, request), request),
    );

  return {
    timeline: (request, signal) =>
      select(engine, request, signal, async (...given) =>
        (await import('../../host/charts/timeline')).timeline(...given, request),
      ),
    topValues: (request, signal) =>
      select(engine, request, signal, async (...given) => (await values()).topValues(...given, request)),
    changes: (request, signal) =>
      select(engine, request, signal, async (...given) =>
        (await values()).changes(engine, ...given, request),
      ),
    map: async (request, signal) => fromGraph(request, signal, (await graphs()).mapOf),
    relations: async (request, signal) => fromGraph(request, signal, (await graphs()).relationsOf),
    matrix: async (request, signal) => fromGraph(request, signal, (await graphs()).matrixOf),
  };
}

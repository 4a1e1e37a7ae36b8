import type { searchRequests } from '../../../shared/search';
import type { Host } from '../../host/host';
import { arrivals, caseLevelFields, values } from '../../host/search';
import { select, withSelection } from '../../host/selection';
import type { HandlersOf } from './types';

export function searchHandlers({ engine }: Host): HandlersOf<typeof searchRequests> {
  return {
    values: (request, signal) =>
      withSelection(engine, { dataset: request.dataset, query: '' }, signal, (all) => values(all, request)),
    caseLevelFields: ({ dataset }, signal) =>
      withSelection(engine, { dataset, query: '' }, signal, caseLevelFields),
    arrivals: (request, signal) =>
      select(engine, request, signal, (selection) => arrivals(selection, request)),
  };
}

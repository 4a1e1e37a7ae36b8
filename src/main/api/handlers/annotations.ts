import type { annotationRequests } from '../../../shared/annotations';
import { listLabels, removeLabels, setLabels } from '../../host/address-labels';
import type { Host } from '../../host/host';
import type { HandlersOf } from './types';

type Abis = 'abis' | 'addAbis' | 'removeAbis' | 'areAbis' | 'eventTypes';

export function annotationHandlers({ engine }: Host): HandlersOf<typeof annotationRequests> {
  return {
    labels: ({ dataset }) => listLabels(engine, dataset),
    setLabels: (request) => setLabels(engine, request),
    removeLabels: (request) => removeLabels(engine, request),
  } as HandlersOf<Omit<typeof annotationRequests, Abis>> as HandlersOf<typeof annotationRequests>;
}

import type { annotationRequests } from '../../../shared/annotations';
import type { Host } from '../../host/host';
import type { HandlersOf } from './types';

const abis = (): Promise<typeof import('../../host/abis')> => import('../../host/abis');
const labels = (): Promise<typeof import('../../host/address-labels')> => import('../../host/address-labels');

export function annotationHandlers({ engine }: Host): HandlersOf<typeof annotationRequests> {
  return {
    abis: async ({ dataset }) => (await abis()).listAbis(engine, dataset),
    addAbis: async (request, signal) => (await abis()).addAbis(engine, request, signal),
    removeAbis: async (request) => (await abis()).removeAbis(engine, request),
    areAbis: async (request) => (await abis()).areAbis(request),
    eventTypes: async ({ dataset }, signal) => (await abis()).eventTypes(engine, dataset, signal),
    labels: async ({ dataset }) => (await labels()).listLabels(engine, dataset),
    setLabels: async (request) => (await labels()).setLabels(engine, request),
    removeLabels: async (request) => (await labels()).removeLabels(engine, request),
  };
}

import { useHashLocation } from 'wouter/use-hash-location';

export const DATASET_TABS = ['events', 'days', 'graph', 'relations'] as const;
export type DatasetTab = (typeof DATASET_TABS)[number];

export const HOME_URL = '#/';

export function datasetUrl(dataset: string, tab: DatasetTab = 'events', query = ''): string {
  return withParams(`#/${dataset}/${tab}`, { q: query || undefined });
}

export function blockUrl(
  dataset: string,
  block: number,
  transactionIndex?: number,
  logIndex?: number,
): string {
  return withParams(`#/${dataset}/block/${block}`, { tx: transactionIndex, log: logIndex });
}

export function go(url: string): void {
  location.hash = url;
}

/** The parts of `#/DATASET/VIEW/ID?PARAMS`. */
export interface Route {
  path: string;
  dataset?: string;
  view?: string;
  id?: string;
  params: URLSearchParams;
}

// Parameters live inside the hash, so that a plain link changes them without loading the page again.
export function useRoute(): Route {
  const [hash] = useHashLocation();
  const [path] = hash.split('?', 1);
  const [dataset, view, id] = path.split('/').filter(Boolean);
  return { path, dataset, view, id, params: new URLSearchParams(hash.slice(path.length)) };
}

export function wholeNumberIn(text: string | null | undefined): number | undefined {
  return text && /^\d{1,15}$/.test(text) ? Number(text) : undefined;
}

function withParams(path: string, params: Record<string, string | number | undefined>): string {
  const search = new URLSearchParams();
  for (const [name, value] of Object.entries(params)) {
    if (value !== undefined) search.set(name, String(value));
  }
  return search.size ? `${path}?${search}` : path;
}

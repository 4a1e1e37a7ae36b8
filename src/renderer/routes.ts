import { useHashLocation } from 'wouter/use-hash-location';
import type { Perspective } from './dataset/selection';

export const DATASET_TABS = ['events', 'days', 'graph', 'relations', 'variants', 'cases'] as const;
export type DatasetTab = (typeof DATASET_TABS)[number];

export const HOME_URL = '#/';

const CASE_OF_TYPE = 'case.';

/** Without a tab, the dataset opens on the one that suits its kind. */
export function datasetUrl(
  dataset: string,
  tab?: DatasetTab,
  query = '',
  perspective: Perspective = {},
): string {
  return withParams(`#/${dataset}/${tab ?? ''}`, {
    q: query || undefined,
    ...perspectiveParams(perspective),
  });
}

export function caseUrl(dataset: string, id: string, perspective: Perspective = {}, event?: string): string {
  return withParams(`#/${dataset}/case`, { id, event, ...perspectiveParams(perspective) });
}

function perspectiveParams({
  caseByType = {},
  foldCase,
  ...fields
}: Perspective): Record<string, string | undefined> {
  const byType = Object.entries(caseByType).map(([type, field]): [string, string] => [
    CASE_OF_TYPE + type,
    field,
  ]);
  return { ...fields, ...Object.fromEntries(byType), fold: foldCase ? '1' : undefined };
}

export function perspectiveIn(params: URLSearchParams): Perspective {
  const byType = [...params]
    .filter(([name]) => name.startsWith(CASE_OF_TYPE))
    .map(([name, field]): [string, string] => [name.slice(CASE_OF_TYPE.length), field]);
  return {
    case: params.get('case') || undefined,
    caseByType: byType.length ? Object.fromEntries(byType) : undefined,
    activity: params.get('activity') || undefined,
    foldCase: params.has('fold') || undefined,
  };
}

export function blockUrl(dataset: string, block: number): string {
  return `#/${dataset}/block/${block}`;
}

export function transactionUrl(dataset: string, block: number, transactionIndex: number): string {
  return `#/${dataset}/tx/${block}-${transactionIndex}`;
}

export function eventUrl(dataset: string, id: string): string {
  return `#/${dataset}/event/${id}`;
}

export function addressUrl(dataset: string, address: string, role?: string): string {
  return withParams(`#/${dataset}/address/${address}`, { as: role });
}

export function go(url: string, isStep = true): void {
  if (isStep) location.hash = url;
  else location.replace(url);
  // The browser's own event comes later, and until then a control that the route drives would take keys from its old value.
  dispatchEvent(new HashChangeEvent('hashchange'));
}

const SETTING = 'v.';

/** The current route with some parameters changed. Undefined removes one. */
export function urlWith(changes: Record<string, string | undefined>, path?: string): string {
  const route = routeOf(location.hash.slice(1));
  return withParams(path ?? `#${route.path}`, { ...Object.fromEntries(route.params), ...changes });
}

export function urlWithPerspective(perspective: Perspective): string {
  const before = Object.keys(perspectiveParams(perspectiveIn(routeOf(location.hash.slice(1)).params)));
  return urlWith({
    ...Object.fromEntries(before.map((name) => [name, undefined])),
    ...perspectiveParams(perspective),
  });
}

/** Changes several of the views' own settings, and the filter if `query` is given, in one step of the history. */
export function setViewParams(settings: Record<string, string | undefined>, query?: string): void {
  const named = Object.entries(settings).map(([name, value]) => [SETTING + name, value] as const);
  go(urlWith({ ...Object.fromEntries(named), ...(query !== undefined && { q: query || undefined }) }));
}

/** A view's own setting. It lives in the route, so it outlasts tabs, filters and launches, but is no step of the history. */
export function useViewParam(name: string): [string | undefined, (value: string | undefined) => void] {
  const value = useRoute().params.get(SETTING + name) ?? undefined;
  return [value, (next) => go(urlWith({ [SETTING + name]: next }), false)];
}

/** The parts of `#/DATASET/VIEW/ID?PARAMS`. */
export interface Route {
  path: string;
  dataset?: string;
  view?: string;
  /** The view, if it is a tab. */
  tab?: DatasetTab;
  id?: string;
  params: URLSearchParams;
}

// Parameters live inside the hash, so that a plain link changes them without loading the page again.
export function useRoute(): Route {
  return routeOf(useHashLocation()[0]);
}

export function routeOf(hash: string): Route {
  const [path] = hash.split('?', 1);
  const [dataset, view, id] = path.split('/').filter(Boolean);
  const tab = DATASET_TABS.find((name) => name === view);
  return { path, dataset, view, tab, id, params: new URLSearchParams(hash.slice(path.length)) };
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

import { useEffect } from 'react';
import type { DatasetSummary } from '../../shared/replies';
import { go, HOME_URL, useRoute } from '../routes';

const KEY = 'last view';

let restored: string | undefined;

/** Call it before the first render. A launch with a route of its own keeps that. */
export function restoreLastView(): void {
  const last = localStorage.getItem(KEY);
  if (last && !location.hash) history.replaceState(null, '', (restored = last));
  addEventListener('hashchange', () => localStorage.setItem(KEY, location.hash));
  localStorage.setItem(KEY, location.hash);
}

/** The last view may be of a dataset that has since gone, or of another store. That is no error to show. */
export function useStaleRestoration(datasets: DatasetSummary[]): boolean {
  const { dataset } = useRoute();
  const isStale =
    location.hash === restored && dataset !== undefined && !datasets.some(({ name }) => name === dataset);
  useEffect(() => {
    if (isStale) go(HOME_URL, false);
  }, [isStale]);
  return isStale;
}

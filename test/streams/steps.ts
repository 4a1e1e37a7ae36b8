import { afterEach, beforeEach, expect, vi } from 'vitest';
import type { LogEvent } from '../../src/shared/log';
import type { SourceStatus } from '../../src/shared/sources';
import { TestStore } from '../support/store';

export const eventually = <T>(check: () => T | Promise<T>) =>
  vi.waitFor(check, { timeout: 60_000, interval: 25 });

export const numbers = (from: number, before: number) =>
  Array.from({ length: before - from }, (_, at) => from + at);

export const eventOf = (n: number) => ({
  case: `c${Math.floor(n / 5)}`,
  activity: `Step ${(n * 7) % 4}`,
  time: new Date(Date.UTC(2024, 0, 1) + n * 1000).toISOString(),
  n,
});
export const jsonOf = (n: number) => JSON.stringify(eventOf(n));
export const jsonLines = (from: number, before: number) =>
  numbers(from, before)
    .map((n) => `${jsonOf(n)}\n`)
    .join('');
export const CSV_HEADER = 'case,activity,time,n';
export const csvOf = (n: number) => Object.values(eventOf(n)).join(',');
export const csvLines = (from: number, before: number) =>
  numbers(from, before)
    .map((n) => `${csvOf(n)}\n`)
    .join('');

/** A fresh store for each test, and questions about its dataset `live`. */
export function liveStore(settings: Parameters<typeof TestStore.open>[0] = {}) {
  const live = {
    store: undefined as unknown as TestStore,
    async status() {
      const { sources } = await live.store.call('sources', { dataset: 'live' });
      return sources.at(-1)!;
    },
    expectStatus: (expected: { [Key in keyof SourceStatus]?: unknown }) =>
      eventually(async () => {
        const status = await live.status();
        expect(status).toMatchObject(expected);
        return status;
      }),
    follow: (source: string, options = {}) =>
      live.store.call('follow', { dataset: 'live', source, ...options }),
    async events(dataset = 'live') {
      return (await live.store.allPages({ dataset, oldestFirst: true, limit: 10_000 })).flat() as LogEvent[];
    },
    /** Waits for as many events as there are numbers, which must then be theirs. */
    expectEvents: async (expected: number[]) => {
      await eventually(async () =>
        expect((await live.store.call('count', { dataset: 'live' })).count).toBeGreaterThanOrEqual(
          expected.length,
        ),
      );
      expect((await live.events()).map(({ attributes }) => attributes.n)).toEqual(expected);
    },
    async restart(whileClosed?: () => unknown) {
      await live.store.restart(whileClosed);
      await live.store.call('runSources', {});
    },
  };
  beforeEach(async () => void (live.store = await TestStore.open(settings)));
  afterEach(() => live.store.remove());
  return live;
}

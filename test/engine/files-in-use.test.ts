// Windows refuses to rename or delete a file that another program has open. Here its errors are injected.
import { readdirSync, writeFileSync } from 'node:fs';
import { rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { log } from '../support/records';
import { TestStore } from '../support/store';

vi.mock('node:fs/promises', async (original) => {
  const real = await original<typeof import('node:fs/promises')>();
  return { ...real, rename: vi.fn<typeof rename>(real.rename), rm: vi.fn<typeof rm>(real.rm) };
});

const dataset = 'chain';
const inUse = (code: string) => Object.assign(new Error(`${code}: in use`), { code, syscall: 'rename' });
let store: TestStore;

beforeEach(async () => {
  store = await TestStore.open({ tailBatchBytes: 0 });
  await store.import(dataset, [log(1, 0)]);
});
afterEach(() => {
  vi.restoreAllMocks().resetAllMocks();
  return store.remove();
});

test.each<[string, () => Promise<unknown>]>([
  ['an import', () => store.import(dataset, [log(2, 0)])],
  ['a change of settings', () => store.call('settings', { segmentRows: 5000 })],
  ['an export', () => store.call('export', { dataset, path: join(store.folder, 'events.csv') })],
])('on Windows alone, %s waits for a file that is in use', async (_, work) => {
  const platform = vi.spyOn(process, 'platform', 'get').mockReturnValue('linux');
  vi.mocked(rename).mockRejectedValueOnce(inUse('EPERM'));
  await expect(work()).rejects.toMatchObject({ code: 'IO' });
  platform.mockReturnValue('win32');
  vi.mocked(rename).mockRejectedValueOnce(inUse('EPERM')).mockRejectedValueOnce(inUse('EBUSY'));
  await expect(work()).resolves.toBeDefined();
});

test('scratch that cannot be deleted fails neither a commit nor a start, and goes later', async () => {
  const scratch = join(store.directory, 'scratch');
  vi.mocked(rm).mockRejectedValue(inUse('EBUSY'));
  await store.import(dataset, [log(2, 0)]);
  await store.restart(() => writeFileSync(join(scratch, 'spill.arrows'), 'half'));
  expect((await store.call('count', { dataset })).count).toBe(2);
  vi.mocked(rm).mockReset();
  await store.restart();
  expect(readdirSync(scratch)).toEqual([]);
});

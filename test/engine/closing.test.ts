import { expect, onTestFinished, test, vi } from 'vitest';
import { openHost } from '../../src/main/host/host';
import { log } from '../support/records';
import { TestStore } from '../support/store';

const threads = vi.hoisted(() => ({ tasks: [] as ((error: Error) => void)[] }));

// Its tasks end only when it is destroyed, as a long one would.
vi.mock('piscina', () => ({
  Piscina: class {
    run = () => new Promise((_resolve, reject) => threads.tasks.push(reject));
    destroy = async () => threads.tasks.forEach((reject) => reject(new Error('Terminating worker thread')));
  },
}));

test('closing cuts a step of indexing short without a word, and the store stays sound', async () => {
  const store = await TestStore.open({ tailBatchBytes: 0, segmentRows: 2 });
  onTestFinished(() => store.remove());
  const complain = vi.spyOn(console, 'error');
  onTestFinished(() => complain.mockRestore());
  await store.import('chain', [log(1, 0), log(2, 0), log(3, 0), log(4, 0)]);
  await store.restart(async () => {
    const host = await openHost(store.directory, { settings: store.host.engine.settings });
    await vi.waitUntil(() => threads.tasks.length > 0, 10_000);
    await host.close();
  });
  expect(complain).not.toHaveBeenCalled();
  expect(await store.call('count', { dataset: 'chain' })).toMatchObject({ count: 4 });
  expect(await store.call('verify', {})).toMatchObject({ sound: true, findings: [] });
});

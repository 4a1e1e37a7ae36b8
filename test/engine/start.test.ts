import { expect, onTestFinished, test, vi } from 'vitest';
import { Scheduler } from '../../src/main/engine/index/scheduler';
import { Folders } from '../../src/main/engine/store/folders';
import { openHost } from '../../src/main/host/host';
import { log } from '../support/records';
import { inlineRunner, TestStore } from '../support/store';

test('however long the sweep takes, background work starts only after it', async () => {
  const store = await TestStore.open({ tailBatchBytes: 0 });
  onTestFinished(() => store.remove());
  await store.import('chain', [log(1, 0)]);
  await store.service.close();

  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
  onTestFinished(() => void vi.useRealTimers().restoreAllMocks());
  const wake = vi.spyOn(Scheduler.prototype, 'wake');
  const sweep = vi.spyOn(Folders.prototype, 'sweep').mockImplementation(async () => {
    await vi.advanceTimersByTimeAsync(60_000);
    expect(wake).not.toHaveBeenCalled();
  });
  const host = await openHost(store.directory, { runner: inlineRunner });
  try {
    expect([sweep.mock.calls.length, wake.mock.calls.length]).toEqual([1, 1]);
    vi.advanceTimersByTime(1000);
    expect(wake).toHaveBeenCalledTimes(2);
  } finally {
    await host.close();
  }
});

import { describe, expect, onTestFinished, test } from 'vitest';
import { Anvil, calls, hex } from '../support/anvil';
import {
  DATASET,
  expectLogs,
  failureOf,
  fillChain,
  follow,
  followTo,
  gapsOf,
  openStore,
  reach,
  relay,
  resolves,
  serveRpc,
  until,
  versionOf,
} from './support';

async function startAnvil(options = {}) {
  const anvil = await Anvil.start(options);
  onTestFinished(() => anvil.stop());
  return anvil;
}

/** A provider in front of whichever chain `node.anvil` is, which counts how often its head is asked for. */
async function provide(anvil: Anvil, answer?) {
  const node = {
    anvil,
    polls: 0,
    url: await serveRpc((method, params) => {
      if (params[0] === 'latest') node.polls++;
      return answer ? answer(method, params) : relay(node.anvil, method, params);
    }),
    async morePolls() {
      const enough = node.polls + 6;
      await until(() => expect(node.polls).toBeGreaterThan(enough));
    },
  };
  return node;
}

describe.each(['whole blocks', 'one contract'])('following %s', (mode) => {
  const filterOf = (token: string) => (mode === 'one contract' ? { address: [token] } : {});
  const optionsOf = (token: string) => ({ addresses: filterOf(token).address });
  const queryOf = (token: string) => (mode === 'one contract' ? `address:${token}` : '');

  test('ends equal to eth_getLogs through transfers and forks 1 to 100 deep', async () => {
    const anvil = await startAnvil();
    const [token, other] = await fillChain(anvil, 12, 8);
    const store = await openStore();
    const run = follow(store, anvil.url, optionsOf(token));
    // The first fork reaches below the blocks near the head, where a contract's follower has few headers.
    const depths = [100, 1, 2, 3, 17, 65];
    for (const depth of depths) {
      await anvil.send(calls.scatter(token, 2, depth));
      const orphan = await anvil.block('latest');
      await reach(store, run, orphan);
      if (depth === 2) await store.finishIndexing(DATASET);
      if (depth === 17) await store.call('compact', { dataset: DATASET });

      await anvil.reorg(depth, [[calls.transfer(depth === 3 ? other : token, anvil.accounts[4], depth), 0]]);
      await reach(store, run, await anvil.block('latest'));
      await expectLogs(store, await anvil.logs(filterOf(token)));
      expect(await resolves(store, orphan.hash)).toBe(false);
    }
    expect(await gapsOf(store, queryOf(token))).toEqual([]);
    const { forks, facts } = versionOf(store).record;
    expect(forks.slice(1).map(({ from, to }) => to - from + 1)).toEqual(depths.slice(1));
    expect(facts).toEqual({ 'chain id': '31337' });
    await until(() => expect(run.progress).toMatchObject({ phase: 'live', firstBlock: 0, lag: 0 }));
  });

  test('a fork to a shorter chain is applied, but a provider that steps back may only lag', async () => {
    const anvil = await startAnvil();
    const [token] = await fillChain(anvil, 3, 1);
    const store = await openStore();
    const run = follow(store, (await provide(anvil)).url, optionsOf(token));
    await reach(store, run, await anvil.block('latest'));
    const before = await anvil.logs(filterOf(token));

    await anvil.rollBack(6);
    await until(() => expect(run.lastError?.message).toContain('at block 5, behind the stored block 11'));
    await expectLogs(store, before);

    await anvil.send(calls.scatter(token, 1, 77));
    await reach(store, run, await anvil.block('latest'));
    await expectLogs(store, await anvil.logs(filterOf(token)));
    expect(await gapsOf(store, `${queryOf(token)} block:0..11`)).toEqual([[7, 11]]);
  });

  test.each([
    ['a few blocks', 1, 1],
    ['more blocks than have headers', 8, 12],
  ])('evm_revert drops %s at once, also while the follower is stopped', async (_, rounds, spacing) => {
    const anvil = await startAnvil();
    const [token] = await fillChain(anvil, 2, 3);
    const store = await openStore();
    const kept = await anvil.block('latest');
    for (const isStopped of [false, true]) {
      const snapshot = await anvil.rpc('evm_snapshot');
      await anvil.send(calls.scatter(token, 2));
      await fillChain(anvil, rounds, spacing);
      const orphan = await anvil.block('latest');
      let run = follow(store, anvil.url, optionsOf(token));
      await reach(store, run, orphan);
      if (isStopped) await run.stop();
      await anvil.rpc('evm_revert', snapshot);
      if (isStopped) run = follow(store, anvil.url, optionsOf(token));
      await reach(store, run, kept);
      await expectLogs(store, await anvil.logs(filterOf(token)));
      expect(await resolves(store, orphan.hash)).toBe(false);
      expect(await gapsOf(store, `${queryOf(token)} block:0..13`)).toEqual([[13, 13]]);
      await until(() => expect(run.progress).toMatchObject({ block: 12, headBlock: 12, lag: 0 }));
      await run.stop();
    }
  });

  test('a fork may replace every stored block, also while the follower is stopped', async () => {
    const anvil = await startAnvil();
    const [token] = await fillChain(anvil, 4, 1);
    const store = await openStore();
    await followTo(store, anvil.url, 14, { from: 9, ...optionsOf(token) });
    await store.restart(() =>
      anvil.reorg(9, [
        [calls.scatter(token, 2, 5), 1],
        [calls.scatter(token, 2, 9), 5],
      ]),
    );
    await anvil.mine(2);
    await followTo(store, anvil.url, 16, optionsOf(token));
    await expectLogs(store, await anvil.logs({ fromBlock: hex(9), ...filterOf(token) }));
    expect(versionOf(store).record.forks).toMatchObject([{ from: 9, to: 14 }]);
  });

  test('a fork between the calls for a block and for its logs mixes nothing', async () => {
    const anvil = await startAnvil();
    const [token] = await fillChain(anvil, 8, 10);
    let forking;
    const node = await provide(anvil, async (method, params) => {
      if (method !== 'eth_getLogs' && method !== 'eth_getBlockReceipts') return relay(anvil, method, params);
      const answer = await relay(anvil, method, params);
      await (forking ??= anvil.reorg(92, [[calls.scatter(token, 2, 50), 3]]));
      return answer;
    });
    const store = await openStore();
    const run = follow(store, node.url, optionsOf(token));
    await until(() => expect(forking).toBeDefined());
    await forking;
    await reach(store, run, await anvil.block('latest'));
    await expectLogs(store, await anvil.logs(filterOf(token)));
  });

  test('no logs, from a server that has not indexed a block yet, are checked against its header', async () => {
    const anvil = await startAnvil();
    const [token] = await fillChain(anvil, 2, 1);
    const seen = new Set();
    const node = await provide(anvil, (method, params) => {
      const isFirst =
        /Logs|Receipts/.test(method) && seen.size < seen.add(params[0].blockHash ?? params[0]).size;
      return isFirst ? [] : relay(anvil, method, params);
    });
    const store = await openStore();
    await followTo(store, node.url, 8, optionsOf(token));
    await expectLogs(store, await anvil.logs(filterOf(token)));
  });

  test('a server that lags, of several behind one URL, loses no log and causes no fork', async () => {
    const anvil = await startAnvil();
    const [token] = await fillChain(anvil, 8, 10);
    const lagging = 20;
    const seen = new Set();
    // Every request of a new sort first meets the server that lags.
    let isLagging = false;
    const url = await serveRpc(
      async (method, params) => {
        if (!isLagging) return relay(anvil, method, params);
        const result = await relay(anvil, method, params[0] === 'latest' ? [hex(lagging), false] : params);
        if (params[0]?.blockHash && result.length > 0 && Number(result[0].blockNumber) > lagging)
          throw new Error('unknown block');
        if (Array.isArray(result)) return result.filter(({ blockNumber }) => Number(blockNumber) <= lagging);
        return Number(result?.number) > lagging ? null : result;
      },
      (_, body) => {
        const sort = [body]
          .flat()
          .map(({ method, params }) => `${method} ${Object.keys(Object(params[0])).length > 3}`);
        isLagging = seen.size < seen.add([...new Set(sort)].join()).size;
      },
    );
    const store = await openStore();
    await followTo(store, url, await anvil.head(), optionsOf(token));
    await expectLogs(store, await anvil.logs(filterOf(token)));
    expect(versionOf(store).record.forks).toBeUndefined();
  });
});

test('nothing is committed while the head stands still or lags', async () => {
  const anvil = await startAnvil();
  await anvil.mine(6);
  let head = 'latest';
  const node = await provide(anvil, (method, params) =>
    relay(anvil, method, params[0] === 'latest' ? [head, false] : params),
  );
  const store = await openStore();
  const run = follow(store, node.url);
  await reach(store, run, await anvil.block('latest'));
  const { record } = versionOf(store);
  for (head of ['latest', '0x3', '0x0', 'latest']) await node.morePolls();
  expect(versionOf(store).record).toBe(record);
  expect(run.state).toBe('running');
});

test('evm_revert to genesis is a fork, and no reset', async () => {
  const anvil = await startAnvil();
  const snapshot = await anvil.rpc('evm_snapshot');
  await fillChain(anvil, 1, 1);
  const store = await openStore();
  const run = follow(store, anvil.url);
  await reach(store, run, await anvil.block('latest'));
  await anvil.rpc('evm_revert', snapshot);
  await reach(store, run, await anvil.block(0));
  await anvil.mine(1);
  await fillChain(anvil, 1, 1);
  await reach(store, run, await anvil.block('latest'));
  await expectLogs(store, await anvil.logs());
  expect(versionOf(store).record.forks).toMatchObject([{ from: 1, to: 5 }]);
});

test('a fork below the finalized block is refused', async () => {
  const anvil = await startAnvil({ slotsInEpoch: 2 });
  const [token] = await fillChain(anvil, 3, 2);
  const store = await openStore();
  await followTo(store, anvil.url, 14);
  const logs = await anvil.logs();
  expect(versionOf(store).record.finalized).toEqual({ number: 10, hash: (await anvil.block(10)).hash });
  await anvil.reorg(5, [[calls.scatter(token, 1), 0]]);
  expect(await failureOf(follow(store, anvil.url))).toMatchObject({
    code: 'FORK',
    message: expect.stringContaining('--slots-in-an-epoch'),
  });
  await expectLogs(store, logs);
});

describe('a chain that was reset', () => {
  test.each([
    ['lower', 3],
    ['equal', 8],
    ['higher', 12],
  ])('to a %s height is asked about, and nothing changes until the answer', async (_, height) => {
    // With the same genesis, as some development chains have.
    const [first, second] = await Promise.all(
      [1, 2].map(() => startAnvil({ args: ['--timestamp=1700000000'] })),
    );
    await fillChain(first, 2, 1);
    await second.mine(height - 2);
    await second.send(calls.scatter(await second.deploy(), 1));
    const node = await provide(first);
    const store = await openStore();
    const run = follow(store, node.url);
    await reach(store, run, await first.block('latest'));

    node.anvil = second;
    await until(() => expect(run.question?.text).toContain('its block 1 is another'));
    await expectLogs(store, await first.logs());
    run.answer('restart');
    await reach(store, run, await second.block('latest'));
    await expectLogs(store, await second.logs());
    expect(await resolves(store, (await first.block(2)).hash)).toBe(false);
  });

  test('while the follower was stopped is noticed from any first block, and can be kept', async () => {
    const anvil = await startAnvil();
    await fillChain(anvil, 2, 1);
    const store = await openStore();
    await followTo(store, anvil.url, 8, { from: 5 });
    const logs = await anvil.logs({ fromBlock: '0x5' });
    await store.restart(() => anvil.rpc('anvil_reset'));
    const run = follow(store, anvil.url);
    await until(() => expect(run.question?.choices).toEqual(['restart', 'stop']));
    run.answer('stop');
    expect((await failureOf(run)).message).toContain('Nothing was changed');
    await expectLogs(store, logs);
  });

  test('is told by the node itself where it was forked from another chain', async () => {
    const parent = await startAnvil();
    await parent.mine(5);
    const args = [`--fork-url=${parent.url}`, '--no-storage-caching'];
    const first = await startAnvil({ args });
    await first.deploy();
    const store = await openStore();
    await followTo(store, first.url, 6);
    expect(versionOf(store).span).toEqual([5, 6]);
    const second = await startAnvil({ args });
    await second.mine(3);
    const run = follow(store, second.url);
    await until(() => expect(run.question?.text).toContain('the node was restarted'));
  });

  test('imported blocks of another chain are not taken for a fork', async () => {
    const [theirs, ours] = await Promise.all(
      [1, 2].map((n) => startAnvil({ args: [`--timestamp=170000000${n}`] })),
    );
    await Promise.all([theirs.mine(6), ours.mine(9)]);
    const store = await openStore();
    await store.import(DATASET, [await theirs.block(4), await theirs.block(5)]);
    const run = follow(store, ours.url);
    await until(() => expect(run.question?.text).toContain('none of the stored blocks'));
    expect(versionOf(store).span).toEqual([4, 5]);
  });

  test('under another chain id is refused', async () => {
    const [first, second] = await Promise.all([1, 2].map((chainId) => startAnvil({ chainId })));
    const store = await openStore();
    await followTo(store, first.url, 0);
    expect(await failureOf(follow(store, second.url))).toMatchObject({
      code: 'CONFLICT',
      message: expect.stringContaining('chain id is 2, but "chain" holds chain id 1'),
    });
  });
});

describe('resuming', () => {
  test('fills what an earlier start or other contracts add, and claims no more than it fetched', async () => {
    const anvil = await startAnvil();
    const [token, other] = await fillChain(anvil, 10, 10);
    const head = await anvil.head();
    const asked = [];
    const node = await provide(anvil, (method, params) => {
      if (method === 'eth_getLogs') asked.push(params[0]);
      return relay(anvil, method, params);
    });
    const store = await openStore();
    await followTo(store, node.url, head, { from: 30, addresses: [token.toUpperCase()] });
    await expectLogs(store, await anvil.logs({ fromBlock: hex(30), address: token }));
    expect(await gapsOf(store, `address:${token} block:>=0`)).toEqual([[0, 29]]);
    expect(await gapsOf(store, `address:${other}`)).toEqual([[30, head]]);

    await store.restart();
    asked.length = 0;
    await followTo(store, node.url, head, { from: 10, addresses: [token] });
    expect(asked.filter(({ fromBlock }) => fromBlock)).toMatchObject([
      { fromBlock: hex(10), toBlock: hex(29) },
    ]);

    await followTo(store, node.url, head, { addresses: [other] });
    await expectLogs(store, await anvil.logs({ fromBlock: hex(10) }));
    expect(await gapsOf(store, `address:${token} OR address:${other}`)).toEqual([]);
    expect(await gapsOf(store)).toEqual([[10, head]]);

    await followTo(store, node.url, head, { from: 0 });
    await expectLogs(store, await anvil.logs());
    expect(await gapsOf(store)).toEqual([]);
  });

  test('onto imported files fetches only what they lack, and mends their orphaned end', async () => {
    const anvil = await startAnvil();
    const [token] = await fillChain(anvil, 4, 1);
    const whole = async (number) => ({
      block: await anvil.block(number, true),
      receipts: await anvil.rpc('eth_getBlockReceipts', hex(number)),
    });
    const store = await openStore();
    await store.import(DATASET, [await whole(3), await whole(4), await whole(12)]);
    await store.import(DATASET, await anvil.logs({ fromBlock: '0x6', toBlock: '0x6', address: token }));
    await anvil.reorg(4, [[calls.scatter(token, 1, 8), 2]]);
    const fetched = [];
    const node = await provide(anvil, (method, params) => {
      if (params[1] === true) fetched.push(Number(params[0]));
      return relay(anvil, method, params);
    });
    await followTo(store, node.url, 14);
    await expectLogs(store, await anvil.logs({ fromBlock: '0x3' }));
    expect(fetched.sort((a, b) => a - b)).toEqual([5, 6, 7, 8, 9, 10, 11, 12, 13, 14]);
    expect(await gapsOf(store)).toEqual([]);
  });

  test.each([
    [{ newestBlocks: 5 }, 56],
    [{ fromBlock: 40 }, 40],
    [{ maxAgeSeconds: 86_400 }, 31],
  ])('does not fetch what %o would drop', async (retention, first) => {
    const anvil = await startAnvil({ args: ['--timestamp=1700000000'] });
    await anvil.mine(30);
    await anvil.rpc('evm_setNextBlockTimestamp', Math.floor(Date.now() / 1000));
    await anvil.mine(30);
    const store = await openStore();
    await followTo(store, anvil.url, 3);
    await store.call('retain', { dataset: DATASET, retention });
    await followTo(store, anvil.url, 60);
    const stored = versionOf(store).complete(0);
    expect(stored.filter(([, to]) => to > 3)).toEqual([[first, 60]]);
  });
});

test('a large backfill goes through the workers in several commits', async () => {
  const anvil = await startAnvil();
  const token = await anvil.deploy();
  for (let block = 0; block < 9; block++) await anvil.send(calls.scatter(token, 200, block * 1000));
  const store = await openStore({ chunkBytes: 300_000 });
  await followTo(store, anvil.url, 10);
  await expectLogs(store, await anvil.logs());
  expect(versionOf(store).segments.length).toBeGreaterThan(1);
});

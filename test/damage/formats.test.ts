import { cpSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, describe, expect, test } from 'vitest';
import { openService } from '../../src/main/api/connect';
import type { CatalogWrite } from '../../src/main/engine/store/catalog';
import { PageWriter, readFooter } from '../../src/main/engine/store/paged-file';
import { memorySource } from '../../src/main/engine/store/storage';
import * as starknet from '../starknet/generated';
import { address, blockHash, times, transactionHash, word } from '../support/records';
import { TestStore } from '../support/store';
import { expectAllIndexed, expectUpkeepToEnd } from './checks';
import { contentsOf } from './harm';
import { askAll, buildSample, COMMITTED_STORE, SETTINGS } from './sample';

let store: TestStore;
afterEach(() => store.remove());

// After a change of format: npx tsx test/damage/write-store.ts
test('the committed store opens, and gives the stated answers', async () => {
  store = await TestStore.open(SETTINGS);
  await store.restart(() => {
    rmSync(store.directory, { recursive: true });
    cpSync(COMMITTED_STORE, store.directory, { recursive: true });
  });
  expect(await store.call('verify', {})).toMatchObject({ sound: true, findings: [] });
  for (const name of ['chain', 'stark', 'tickets']) {
    const { segments, indexes } = store.host.engine.dataset(name).version;
    expect(new Set(segments.map(({ isSealed }) => isSealed)).size).toBe(2);
    expect(indexes).not.toEqual([]);
  }

  expect((await store.call('datasets', {})).datasets).toMatchObject([
    { name: 'chain', kind: 'evm', blocks: 94, transactions: 188, events: 376 },
    { name: 'counted', kind: 'log', events: 75, keepsEvents: false },
    { name: 'stark', kind: 'starknet', blocks: 42, transactions: 84, events: 126 },
    { name: 'tickets', kind: 'log', events: 250 },
  ]);
  const events = async (dataset: string, query: string) =>
    (await store.call('events', { dataset, query, oldestFirst: true })).events;
  const edges = async (dataset: string) =>
    (await store.call('dfg', { dataset })).edges
      .map(({ from, to, count }) => `${from} > ${to}: ${count}`)
      .sort();

  for (const block of [44, 93]) {
    expect(await events('chain', `topic1:${word(block)}`)).toMatchObject(
      times(4, (logIndex) => ({
        blockHash: blockHash(block),
        transactionHash: transactionHash(block, logIndex >> 1),
        logIndex,
        address: address(block % 7),
        topics: [word(logIndex % 3), word(block)],
        data: '0x01',
        time: new Date((1_700_000_000 + block * 3600) * 1000).toISOString(),
      })),
    );
  }
  expect(await store.call('count', { dataset: 'chain', query: `address:${address(3)}` })).toMatchObject({
    count: 52,
    gaps: [],
  });
  expect(await edges('chain')).toEqual([`${word(0)} > ${word(1)}: 94`, `${word(2)} > ${word(0)}: 94`]);
  expect(
    (await store.call('resolve', { text: transactionHash(70, 1), dataset: 'chain' })).matches,
  ).toMatchObject([{ kind: 'transaction', blockNumber: 70, transactionIndex: 1 }]);
  expect(await store.call('labels', { dataset: 'chain' })).toMatchObject({ labels: [{ name: 'Vault' }] });

  expect(await events('stark', 'key1:0x7')).toMatchObject([
    { blockHash: starknet.blockHash(7), address: '0xb', keys: ['0x1', '0x7'], data: [] },
  ]);
  expect(await events('stark', `key0:${starknet.TRANSFER} block:41`)).toMatchObject([{ data: ['0x29'] }]);

  expect(await events('tickets', 'zürich')).toMatchObject([
    { case: 'T-7', type: 'step 2', time: '2024-01-01T01:17:00.000Z', attributes: { agent: 'agent-x' } },
  ]);
  expect(await edges('tickets')).toEqual([
    ...times(4, (n) => `step ${n} > step ${n + 1}: 50`),
    'step 4 > step 0: 25',
  ]);
  expect(await edges('counted')).toEqual([
    ...times(4, (n) => `step ${n} > step ${n + 1}: 15`),
    'step 4 > step 0: 7',
  ]);
  expect(await store.call('savedViews', { dataset: 'tickets' })).toMatchObject({ views: [{ name: 'Rare' }] });
});

/** Nothing but a footer, which is all that every format shares. */
function inFormat(format: number, packed: Uint8Array) {
  const footer = readFooter<object>(memorySource('', Buffer.from(packed)));
  return new Uint8Array(new PageWriter().finish({ ...footer, format }));
}

describe.each([
  ['an older', 0],
  ['an unknown', 99],
])('indexes, counters and summaries of %s format', (_, format) => {
  test.each(['queries', 'verify'])(
    'are rebuilt once %s have met them, with equal answers meanwhile',
    async (finder) => {
      store = await buildSample();
      const expected = await askAll(store.service);
      const { catalog, datasets } = store.host.engine;
      for (const { name, version, counters } of datasets.filter((each) => each.name !== 'counted')) {
        const writes = [
          ...version.indexes.map(({ entry }): CatalogWrite => ['index', entry.id, { ...entry, format }]),
          ['index', 'new', { ...version.indexes[0].entry, id: 'new', type: 'of a later version' }],
          ...[...counters.stamps].map((stamp) => [
            'counters',
            stamp,
            inFormat(format, catalog.get('counters', name, stamp)!),
          ]),
          ...(version.summary ? [['summary', '', inFormat(format, version.summary)]] : []),
        ];
        await catalog.write(name, writes as CatalogWrite[]);
      }
      await store.restart();
      if (finder === 'verify') await store.call('verify', {});
      expect(await askAll(store.service)).toEqual(expected);
      const indexing = (await store.call('datasets', {})).datasets.filter((each) => each.indexing);
      expect(indexing).toHaveLength(finder === 'verify' ? 0 : 3);
      await expectUpkeepToEnd(store);

      await store.restart();
      expectAllIndexed(store, []);
      expect((await store.call('verify', {})).findings).toEqual([]);
      expect(await askAll(store.service)).toEqual(expected);
      expect((await store.call('datasets', {})).datasets.filter((each) => each.indexing)).toEqual([]);
    },
  );
});

test('a store of a newer format is refused, and not a byte of it changes', async () => {
  store = await TestStore.open();
  const directory = join(store.folder, 'newer');
  cpSync(COMMITTED_STORE, directory, { recursive: true });
  writeFileSync(join(directory, 'format'), 'Wakeline store, format 2\n');
  writeFileSync(join(directory, 'settings.json'), '{"ofALaterVersion": true}');
  const before = [readdirSync(directory, { recursive: true }), contentsOf(directory)];
  await expect(openService(directory)).rejects.toMatchObject({
    code: 'STORE_UNUSABLE',
    message: expect.stringContaining('it has format 2, and this version reads format 1'),
  });
  expect([readdirSync(directory, { recursive: true }), contentsOf(directory)]).toEqual(before);
});

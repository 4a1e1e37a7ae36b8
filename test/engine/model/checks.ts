import { expect } from 'vitest';
import type { EvmEvent } from '../../../src/shared/evm';
import { includes } from '../../../src/shared/ranges';
import { times, transactionHash } from '../../support/records';
import type { TestStore } from '../../support/store';
import { deliver, LAST_BLOCK, type TrueChain } from './chain';
import { naiveDays, naiveGraph, NaiveStore } from './naive';
import type { ModelQuery } from './queries';

export const dataset = 'chain';

export async function expectSameAnswers(
  store: TestStore,
  naive: NaiveStore,
  { text: query, holds }: ModelQuery,
  limit: number,
) {
  const events = naive.events().filter(holds);
  const inPages = (list: unknown[]) =>
    times(Math.ceil(list.length / limit) || 1, (at) => list.slice(at * limit, (at + 1) * limit));
  // Decoding has a model of its own.
  const pages = async (oldestFirst: boolean) =>
    ((await store.allPages({ dataset, query, limit, oldestFirst })) as EvmEvent[][]).map((page) =>
      page.map(({ args: _args, argTypes: _types, tokenAmounts: _amounts, ...raw }) => raw),
    );
  expect(await pages(true)).toEqual(inPages(events));
  expect(await pages(false)).toEqual(inPages(events.toReversed()));
  expect((await store.call('count', { dataset, query })).count).toBe(events.length);

  const { days, undated } = await store.call('days', { dataset, query });
  expect({ days, undated }).toEqual(naiveDays(events));
  const graph = await store.call('dfg', { dataset, query });
  expect({
    events: graph.events,
    cases: graph.cases,
    nodes: Object.fromEntries(
      graph.nodes.map(({ type, count, starts, ends }) => [type, { count, starts, ends }]),
    ),
    edges: Object.fromEntries(graph.edges.map(({ from, to, count }) => [`${from}>${to}`, count])),
  }).toEqual(naiveGraph(events));
}

/** The gaps of the whole dataset are exact, and those of a query hold every true match that is not stored. */
export async function expectHonestGaps(
  store: TestStore,
  naive: NaiveStore,
  chain: TrueChain,
  { text, holds }: ModelQuery,
) {
  const stats = await store.call('stats', { dataset });
  const missing = naive.missingBlocks();
  expect(times(LAST_BLOCK + 1, Number).filter((block) => includes(stats.gaps, block))).toEqual(missing);
  expect([stats.blocks, stats.transactions]).toEqual([naive.blocks.size, naive.transactions.size]);

  const truth = new NaiveStore();
  truth.add(missing.map((block) => deliver(chain, { block, shape: 'whole', picks: 0 })));
  const stored = new Set(naive.events().map(({ id }) => id));
  const { gaps } = await store.call('count', { dataset, query: text });
  expect(
    truth
      .events()
      .filter((event) => holds(event) && !stored.has(event.id) && !includes(gaps, event.blockNumber)),
  ).toEqual([]);
}

export async function expectSameHashes(store: TestStore, naive: NaiveStore, chain: TrueChain) {
  const matches = async (text: string) => (await store.call('resolve', { text })).matches;
  for (const orphan of chain.orphans) expect(await matches(orphan)).toEqual([]);
  for (let blockNumber = 0; blockNumber <= LAST_BLOCK; blockNumber++) {
    const transactionIndex = blockNumber % 3;
    const block = { dataset, kind: 'block', blockNumber, hash: chain.hashOf(blockNumber) };
    const transaction = {
      ...block,
      kind: 'transaction',
      transactionIndex,
      hash: transactionHash(blockNumber, transactionIndex),
    };
    expect(await matches(block.hash)).toEqual(naive.blocks.get(blockNumber)?.hash ? [block] : []);
    expect(await matches(transaction.hash)).toEqual(
      naive.transactions.get(`${blockNumber}-${transactionIndex}`) ? [transaction] : [],
    );
  }
}

export async function expectSameValues(store: TestStore, naive: NaiveStore, limit: number) {
  const events = naive.events();
  const fields = {
    address: events.map((e) => e.address),
    topic1: events.map((e) => e.topics[1]),
    type: events.map((e) => e.topics[0] && e.label),
  };
  for (const [field, values] of Object.entries(fields)) {
    const prefix = field === 'address' && limit % 2 ? `0x${'0'.repeat(38)}1` : '';
    const expected = [...new Set(values)].filter((value) => value && value.startsWith(prefix)) as string[];
    expect(await store.allValues({ dataset, field, prefix, limit })).toEqual(expected.sort());
  }
}

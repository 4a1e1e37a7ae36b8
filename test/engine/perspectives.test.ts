// Cases and activities other than a chain's own, against a plain scan of real blocks.
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import type { EvmEvent } from '../../src/shared/evm';
import type { Params } from '../../src/shared/requests';
import { termText } from '../../src/shared/query/filter';
import { hasSharedData, sharedData } from '../support/shared-data';
import { TestStore } from '../support/store';
import { countBy, groupBy } from './log-model/naive';

const dataset = 'mainnet';
const numberOf = (hex: string | null | undefined) => (hex ? String(BigInt(hex)) : undefined);
const isErc721 = (e: EvmEvent) =>
  ['Transfer', 'Approval'].includes(e.label) && e.topics.length === 4 && e.data === '0x';

describe.skipIf(!hasSharedData)('perspectives on a chain', () => {
  let store: TestStore;
  let events: EvmEvent[];
  const senders = new Map<string | null, string | null>();

  beforeAll(async () => {
    store = await TestStore.open({ segmentRows: 1500, sortRows: 4000 });
    await store.call('import', { dataset, paths: [sharedData('evm/mainnet-17686110')] });
    events = (await store.call('events', { dataset, oldestFirst: true, limit: 10_000 })).events as EvmEvent[];
    for (const number of new Set(events.map(({ blockNumber }) => blockNumber))) {
      for (const { hash, from } of (await store.call('block', { dataset, number, limit: 1000 })).transactions)
        senders.set(hash, from);
    }
  });
  afterAll(() => store.remove());

  test.each<[Omit<Params<'dfg'>, 'dataset'>, (e: EvmEvent) => string | undefined, (e: EvmEvent) => string]>([
    [{ activity: 'address' }, (e) => e.case, (e) => e.address!],
    [{ activity: 'type+address' }, (e) => e.case, (e) => `${e.type}@${e.address}`],
    [{ case: 'address' }, (e) => e.address!, (e) => e.type],
    [{ case: 'tx.from', activity: 'address' }, (e) => senders.get(e.transactionHash)!, (e) => e.address!],
    [{ case: 'topic1' }, (e) => e.topics[1], (e) => e.type],
    [
      { case: 'arg.tokenId', query: 'type:Transfer OR (type:Approval data:0x)' },
      (e) => (isErc721(e) ? e.topics[3] : undefined),
      (e) => e.type,
    ],
    [
      { case: 'arg.wad' },
      (e) =>
        ['0xe1fffcc4', '0x7fcf532c'].includes(e.type.slice(0, 10)) && e.topics.length === 2
          ? e.data!
          : undefined,
      (e) => e.type,
    ],
    [
      { caseByType: { Transfer: 'topic2', Sync: 'address' }, case: 'tx.from' },
      (e) =>
        numberOf(
          e.label === 'Transfer'
            ? e.topics[2]
            : e.label === 'Sync'
              ? e.address
              : senders.get(e.transactionHash),
        ),
      (e) => e.type,
    ],
  ])('%j', async (view, caseOf, activityOf) => {
    const traces = [...groupBy(events.filter(caseOf), (event) => caseOf(event)!).values()];
    const steps = traces.flatMap((trace) => trace.slice(1).map((event, at) => [trace[at], event]));
    const graph = await store.call('dfg', { dataset, ...view });
    expect(steps.length).toBeGreaterThan(10);
    expect([graph.cases, graph.events]).toEqual([traces.length, traces.flat().length]);
    expect(Object.fromEntries(graph.edges.map(({ from, to, count }) => [`${from}>${to}`, count]))).toEqual(
      countBy(steps, (step) => step.map(activityOf).join('>')),
    );
    const seconds = steps.reduce(
      (sum, [a, b]) => sum + (Date.parse(b.time!) - Date.parse(a.time!)) / 1000,
      0,
    );
    expect(graph.edges.reduce((sum, edge) => sum + edge.totalSeconds!, 0)).toBe(seconds);

    // What the explorer does with a click on an edge, and on a case.
    const { from, to, cases } = graph.edges[0];
    const narrowed = (more: string) => ({
      dataset,
      ...view,
      query: `${view.query ? `(${view.query})` : ''} ${more}`,
    });
    expect(
      (
        await store.call(
          'stats',
          narrowed(`follows(${termText('activity', from)} -> ${termText('activity', to)})`),
        )
      ).cases,
    ).toBe(cases);
    const [largest] = (await store.call('cases', { dataset, ...view, sort: 'events', limit: 1 })).cases;
    expect(largest.events).toBe(Math.max(...traces.map(({ length }) => length)));
    expect((await store.call('count', narrowed(termText('case', largest.case)))).count).toBe(largest.events);
  });

  test('an argument filters exactly at 256 bits, and tells ERC-20 from ERC-721', async () => {
    const large = events.filter(
      (e) => e.label === 'Transfer' && e.topics.length === 3 && BigInt(e.data!) > 10n ** 24n,
    );
    expect(large.length).toBeGreaterThan(0);
    expect(
      (await store.call('count', { dataset, query: `type:Transfer arg.value:>${10n ** 24n}` })).count,
    ).toBe(large.length);
  });
});

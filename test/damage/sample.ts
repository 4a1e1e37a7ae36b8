// A small store with some of everything, from generated data, and the questions that it is asked.
import { join } from 'node:path';
import { STORE_FORMAT } from '../../src/main/engine/store/store-format';
import { toOutcome } from '../../src/shared/errors';
import { call, type Service } from '../../src/main/api/service';
import * as starknet from '../starknet/generated';
import { address, blockHash, header, log, times, transactionHash, word } from '../support/records';
import { TestStore } from '../support/store';
import { ticketsCsv } from '../support/tickets';

export const COMMITTED_STORE = join(import.meta.dirname, `store-${STORE_FORMAT}`);
export const SETTINGS = { pageRows: 16, segmentRows: 120, tailBatchBytes: 0 };
export const DATASETS = ['chain', 'counted', 'stark', 'tickets'];

/** Blocks 0 to 93, with four events each. */
export const chainBlocks = (from: number, count: number) =>
  times(count, (at) => from + at).map((block) => ({
    block: header(block),
    logs: times(4, (n) => log(block, n, { address: address(block % 7), topics: [word(n % 3), word(block)] })),
  }));
/** Events 0 to 249, ten to a case. */
export const ticketRows = (from: number, count: number) => ticketsCsv(count, { from, rare: 77 });
const starkBlocks = starknet.plainChain(42);

/** Each dataset has files and indexes, and then a tail. LevelDB holds some of that in a table and some in its log. */
export async function buildSample() {
  const store = await TestStore.open(SETTINGS);
  const addTickets = (dataset: string, from: number, count: number, more = {}) =>
    store.call('import', {
      dataset,
      paths: [{ path: store.textFile(ticketRows(from, count)), name: 'tickets.csv' }],
      ...more,
    });
  const switchToTail = () =>
    (store.host.engine.settings = { ...store.host.engine.settings, tailBatchBytes: 1e6 });

  for (const from of [0, 30, 60]) {
    await store.import('chain', chainBlocks(from, 30));
    await store.finishIndexing('chain');
  }
  await store.import('stark', starkBlocks.slice(0, 40));
  for (const from of [0, 120]) await addTickets('tickets', from, 120);
  await addTickets('counted', 0, 55, { keepEvents: false });
  await store.call('setLabels', { dataset: 'chain', labels: [{ address: address(3), name: 'Vault' }] });
  for (const dataset of DATASETS) await store.finishIndexing(dataset);
  switchToTail();
  await store.import('chain', chainBlocks(90, 2));
  await store.import('stark', starkBlocks.slice(40));
  await store.restart();

  switchToTail();
  await addTickets('tickets', 240, 10);
  await addTickets('counted', 55, 20);
  await store.import('chain', chainBlocks(92, 2));
  await store.call('saveView', { dataset: 'tickets', name: 'Rare', route: 'events?q=agent%3Aagent-x' });
  await store.finishIndexing('tickets');
  return store;
}

type Question = [method: string, params: { dataset: string; [more: string]: unknown }];

const ofEvents = (dataset: string, queries: string[]): Question[] =>
  queries.flatMap((query): Question[] => [
    ['events', { dataset, query, limit: 1000 }],
    ['count', { dataset, query }],
    ['days', { dataset, query }],
    ['dfg', { dataset, query }],
  ]);
const lookups = (dataset: string, texts: string[]): Question[] =>
  texts.map((text) => ['resolve', { dataset, text }]);

export const QUESTIONS: Question[] = [
  ...ofEvents('chain', ['', 'block:0..29', 'block:30..59', 'block:60..89', 'block:90..93']),
  ...ofEvents('chain', [`address:${address(3)}`, `topic1:${word(44)}`]),
  ...lookups('chain', [blockHash(5), blockHash(44), blockHash(93), transactionHash(70, 1), word(1)]),
  ['block', { dataset: 'chain', number: 61 }],
  ['values', { dataset: 'chain', field: 'address' }],
  ['labels', { dataset: 'chain' }],
  ...ofEvents('stark', ['', 'address:0xb']),
  ...lookups('stark', [starknet.blockHash(7), starknet.transactionHash(41, 1)]),
  ...ofEvents('tickets', ['', 'time:<2024-01-01T02:00', 'case:T-13', 'Zürich', 'amount:100..130']),
  ...lookups('tickets', ['T-3']),
  ['variants', { dataset: 'tickets' }],
  ['cases', { dataset: 'tickets' }],
  ['values', { dataset: 'tickets', field: 'agent' }],
  ['savedViews', { dataset: 'tickets' }],
  ...['count', 'days', 'dfg', 'relationDays'].map((method): Question => [method, { dataset: 'counted' }]),
];

export async function askAll(service: Service, questions = QUESTIONS) {
  const outcomes = [];
  for (const [method, params] of questions)
    outcomes.push(await toOutcome(() => call(service, method as never, params as never) as Promise<unknown>));
  return outcomes;
}

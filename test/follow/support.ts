import type { IncomingMessage, ServerResponse } from 'node:http';
import { json } from 'node:stream/consumers';
import { expect, onTestFinished, vi } from 'vitest';
import { followChain } from '../../src/main/host/live/follow-chain';
import { Run } from '../../src/main/host/live/run';
import { calls, word, type Anvil } from '../support/anvil';
import { serveHttp } from '../support/http';
import { TestStore } from '../support/store';

export const DATASET = 'chain';

export const until = (check: () => unknown) => vi.waitFor(check, { timeout: 60_000, interval: 10 });

export async function openStore(settings = {}) {
  const store = await TestStore.open(settings);
  onTestFinished(() => store.remove());
  return store;
}

/** Runs until the test ends, or until it is stopped. */
export function follow(store: TestStore, source: string, options = {}) {
  const settings = { id: 'test', dataset: DATASET, source, pollMs: 10, ...options };
  const run = new Run(store.host.engine, settings, followChain);
  onTestFinished(() => run.stop());
  return run;
}

export async function followTo(store: TestStore, source: string, to: number, options = {}) {
  const run = follow(store, source, { to, ...options });
  await run.ended;
  expect(run.state, `${run.lastError?.message}`).toBe('finished');
  return run;
}

export async function failureOf(run: Run) {
  await until(() => expect(run.state).toBe('failed'));
  return run.lastError;
}

export const versionOf = (store: TestStore) => store.host.engine.dataset(DATASET).version;

export async function resolves(store: TestStore, text: string) {
  return (await store.call('resolve', { text })).matches.length > 0;
}

/** Waits until the block is the newest stored. */
export function reach(store: TestStore, run: Run, { number, hash }) {
  return until(async () => {
    expect(await resolves(store, hash), `${run.state}: ${run.lastError?.message}`).toBe(true);
    expect(versionOf(store).span?.[1]).toBe(Number(number));
  });
}

export async function storedEvents(store: TestStore, query = '') {
  return (await store.allPages({ dataset: DATASET, query, oldestFirst: true, limit: 1000 })).flat();
}

export const gapsOf = async (store: TestStore, query = '') =>
  (await store.call('count', { dataset: DATASET, query })).gaps;

const comparable = (log, time) => ({
  block: [Number(log.blockNumber), log.blockHash, time],
  transaction: [Number(log.transactionIndex), log.transactionHash],
  log: [Number(log.logIndex), log.address, log.topics, log.data],
});

/** The stored events are these logs of a node, and no others. */
export async function expectLogs(store: TestStore, logs, query = '') {
  const stored = (await storedEvents(store, query)).map((event) =>
    comparable(event, Date.parse(event.time) / 1000),
  );
  expect(stored).toEqual(logs.map((log) => comparable(log, Number(log.blockTimestamp))));
}

/** Two contracts, and `rounds` times a busy block, a quiet one, and `spacing` empty ones. */
export async function fillChain(anvil: Anvil, rounds: number, spacing: number) {
  const tokens = [await anvil.deploy(), await anvil.deploy()];
  const [token, other] = tokens;
  for (let round = 0; round < rounds; round++) {
    const topics = [1, 2, 3, 4].slice(0, round % 5).map(word);
    await anvil.send(
      calls.scatter(token, 3, round),
      calls.transfer(other, anvil.accounts[2], round),
      calls.fail(token),
      calls.log(token, topics, round % 2 ? '0x' : '0x00ff'),
    );
    await anvil.send(calls.approve(other, anvil.accounts[3], round));
    await anvil.mine(spacing, 12);
  }
  return tokens;
}

/** A server whose requests come with their JSON. */
export function serve(handle: (request: IncomingMessage, body, reply: ServerResponse) => unknown) {
  return serveHttp((request, reply) => {
    const body = request.method === 'POST' ? json(request) : Promise.resolve(undefined);
    body.then((value) => handle(request, value, reply)).catch(() => reply.destroy());
  });
}

export class Refusal extends Error {
  constructor(
    message: string,
    readonly code = -32000,
  ) {
    super(message);
  }
}

export const noSuchMethod = (method: string) =>
  new Refusal(`the method ${method} does not exist/is not available`, -32601);

/**
 * A JSON-RPC server. `answer` gives a call's result or throws; `intercept` may answer a whole request itself, and
 * then returns something. Replies to a batch come in reverse.
 */
export function serveRpc(
  answer: (method: string, params) => unknown,
  intercept?: Parameters<typeof serve>[0],
) {
  return serve(async (request, body, reply) => {
    if (await intercept?.(request, body, reply)) return;
    if (!body) return reply.writeHead(404).end();
    const replies = [];
    for (const { id, method, params } of [body].flat()) {
      try {
        replies.unshift({ jsonrpc: '2.0', id, result: (await answer(method, params)) ?? null });
      } catch ({ code = -32000, message }) {
        replies.unshift({ jsonrpc: '2.0', id, error: { code, message } });
      }
    }
    reply.end(JSON.stringify(Array.isArray(body) ? replies : replies[0]));
  });
}

/** Anvil as a provider would offer it: with nothing to show that it is a development chain. */
export function relay(anvil: Anvil, method: string, params) {
  if (!method.startsWith('eth_')) throw noSuchMethod(method);
  return anvil.rpc(method, ...params).catch(({ message }) => {
    throw new Refusal(message.replace(`${method}: `, ''));
  });
}

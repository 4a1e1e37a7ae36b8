import type { ServerResponse } from 'node:http';
import { expect, test } from 'vitest';
import { follow, openStore, serve } from '../follow/support';
import { eventually } from '../streams/steps';
import { gzipRun } from './packing';

const BOMB = gzipRun('{"result":"', 'a', 128);
const sendBomb = (reply: ServerResponse) => reply.writeHead(200, { 'content-encoding': 'gzip' }).end(BOMB);

async function expectRefusal(url: string, state: string) {
  const store = await openStore();
  const run = follow(store, url, { from: 1 });
  await eventually(() => expect(run.lastError).not.toBeNull());
  expect(run).toMatchObject({
    state,
    lastError: { code: 'SOURCE', message: expect.stringContaining('64 MiB') },
  });
  expect(await store.call('datasets', {})).toEqual({ datasets: [] });
}

test("a node's reply is counted as it is unpacked", async () => {
  const url = await serve((_request, { id, method }, reply) =>
    method === 'eth_chainId'
      ? reply.end(JSON.stringify({ jsonrpc: '2.0', id, result: '0x1' }))
      : sendBomb(reply),
  );
  await expectRefusal(url, 'retrying');
});

test("a portal's line is counted as it is unpacked", async () => {
  const head = JSON.stringify({ number: 5, hash: `0x${'1'.repeat(64)}` });
  const url = await serve((request, body, reply) => {
    if (body?.logs) sendBomb(reply);
    else if (request.url!.endsWith('stream')) reply.writeHead(204).end();
    else if (request.url!.endsWith('head')) reply.end(head);
    else reply.writeHead(404).end();
  });
  await expectRefusal(`${url}/datasets/chain`, 'failed');
});

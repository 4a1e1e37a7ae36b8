import { once } from 'node:events';
import { connect } from 'node:net';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { CANCELLED, NOT_BEGUN } from '../../src/main/api/channel-client';
import { ChannelServer } from '../../src/main/api/channel-server';
import { ensureSecret } from '../../src/main/api/secret';
import { listenAsHolder, reachHolder } from '../../src/main/api/socket';
import { PATIENTLY, scratchFolders } from './fixtures';

const newFolder = scratchFolders();

/** A real socket before a service that echoes, or waits to be aborted, so that races can be staged. */
async function connected() {
  const store = newFolder();
  const begun: string[] = [];
  const server = new ChannelServer({
    async request(method, params, signal) {
      begun.push(method);
      if (method === 'echo') return { result: params };
      await once(signal!, 'abort');
      return CANCELLED;
    },
  });
  await ensureSecret(store);
  const listener = await listenAsHolder(store, (channel) => void server.serve(channel));
  onTestFinished(async () => {
    listener.close();
    await server.close();
  });
  return { store, begun, server, client: (await reachHolder(store, PATIENTLY.timeout))! };
}

test('large and awkward text crosses whole, and replies may overtake each other', async () => {
  const { client } = await connected();
  const abort = new AbortController();
  const waiting = client.request('wait', {}, abort.signal);
  const text = 'é\n\u2028😀'.repeat(200_000);
  expect(await client.request('echo', text)).toEqual({ result: text });
  abort.abort();
  expect(await waiting).toEqual(CANCELLED);
});

test('a request that crosses the goodbye is known not to have begun', async () => {
  const { client, server, begun } = await connected();
  const running = client.request('wait', {});
  await expect.poll(() => begun, PATIENTLY).toEqual(['wait']);
  const late = client.request('echo', {});
  await server.close();
  expect(await running).toEqual(CANCELLED);
  expect(await late).toBe(NOT_BEGUN);
  expect(begun).toEqual(['wait']);
});

test('what cannot be sent or read harms no other request', async () => {
  const { client, store } = await connected();
  expect(await client.request('echo', 1n)).toMatchObject({ error: { code: 'BAD_REQUEST' } });
  const stranger = connect(join(store, 'run/socket')).resume();
  stranger.write('not JSON\n');
  await once(stranger, 'close');
  expect(await client.request('echo', 1)).toEqual({ result: 1 });
});

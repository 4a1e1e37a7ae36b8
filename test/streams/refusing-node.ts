import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';

/** A provider that knows no key, and quotes all that it was sent. */
export async function startRefusingNode() {
  const requests: string[] = [];
  const server = createServer(({ url, headers }, reply) => {
    const message = `unknown key in ${url} ${String(headers['x-key'])} ${headers.authorization}`;
    requests.push(message);
    reply.writeHead(401).end(JSON.stringify({ jsonrpc: '2.0', id: null, error: { code: -32_000, message } }));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    host: `127.0.0.1:${(server.address() as AddressInfo).port}`,
    requests,
    close: () => void server.close(),
  };
}

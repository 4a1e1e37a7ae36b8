import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer, request as forward, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import { ListObjectsV2Command } from '@aws-sdk/client-s3';
import { inject } from 'vitest';
import { BUCKET, clientFor, KEYS } from './seaweed';

/** Undefined where SeaweedFS is not installed. */
export const S3 = inject('s3');

export const newFolder = (endpoint = S3) => ({
  url: `s3://${BUCKET}/${randomUUID()}`,
  endpoint,
  region: 'us-east-1',
  ...KEYS,
});

export const keyOf = ({ url }: { url: string }, object: string) => `${url.split('/').at(-1)}/${object}`;

export async function objectsIn(folder: { url: string }) {
  const Prefix = keyOf(folder, '');
  const { Contents = [] } = await clientFor(S3!).send(new ListObjectsV2Command({ Bucket: BUCKET, Prefix }));
  return Contents.map(({ Key }) => Key!.slice(Prefix.length));
}

export interface Seen {
  method: string;
  object: string;
  isRange: boolean;
  bytes: number;
}
export type Fault = 'hang' | '503' | 'cut' | 'flip' | 'lose';

/** Stands between the store and SeaweedFS, to count what passes and to break it. */
export async function startProxy() {
  const proxy = {
    endpoint: '',
    seen: [] as Seen[],
    fault: (() => undefined) as (seen: Seen) => Fault | undefined,
    close: () => (server.closeAllConnections(), server.close()),
  };
  const server = createServer((request, response) => {
    const { method = '', url = '', headers } = request;
    const seen = {
      method,
      object: url.split('?')[0].split('/').at(-1)!,
      isRange: 'range' in headers,
      bytes: 0,
    };
    proxy.seen.push(seen);
    const fault = proxy.fault(seen);
    if (fault === 'hang') return;
    if (fault === '503' || fault === 'lose') {
      return void request.resume().on('end', () => response.writeHead(fault === '503' ? 503 : 200).end());
    }
    const relay = async (reply: IncomingMessage) => {
      const body = Buffer.concat(await reply.toArray());
      seen.bytes = body.length;
      if (fault === 'flip') body[body.length >> 1] ^= 1;
      response.writeHead(reply.statusCode!, reply.headers);
      if (fault === 'cut') response.write(body.subarray(0, body.length >> 1), () => response.destroy());
      else response.end(body);
    };
    const upstream = forward(`${S3}${url}`, { method, headers }, (reply) => void relay(reply));
    request.pipe(upstream.on('error', () => response.destroy()));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  proxy.endpoint = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return proxy;
}

// Wakeline as it is built, with its worker threads.
import { Agent, request } from 'node:http';
import { call, type Service } from '../src/main/api/service';
import type { Replies } from '../src/shared/replies';
import type { Method, Params } from '../src/shared/requests';

export type Client = <M extends Method>(method: M, params: Params<M>) => Promise<Replies[M]>;

export async function openEngine(store: string): Promise<{ service: Service; client: Client }> {
  const built: typeof import('../src/main/api/local') = await import(
    new URL('../out/main/local.js', import.meta.url).href
  );
  const service = await built.openLocalService(store);
  return { service, client: (method, params) => call(service, method, params) };
}

/** Through `node:http`, since `fetch` alone costs more than a lookup. */
export function httpClient(base: string): Client {
  const agent = new Agent({ keepAlive: true });
  return (method, params) =>
    new Promise((resolve, reject) => {
      const sent = request(`${base}/api/${method}`, { method: 'POST', agent }, (reply) => {
        const chunks: Buffer[] = [];
        reply.on('data', (chunk: Buffer) => chunks.push(chunk));
        reply.on('end', () => {
          const text = Buffer.concat(chunks).toString();
          if (reply.statusCode === 200) resolve(JSON.parse(text));
          else reject(new Error(text));
        });
      });
      sent.on('error', reject).end(JSON.stringify(params));
    });
}

// Nodes on loopback whose blocks are computed, so that a backfill times Wakeline and not a node.
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { GeneratedChain } from '../../test/follow/generated-chain';
import { noSuchMethod } from '../../test/follow/support';
import { BLOCK_EVENTS, starknetBlock } from './inputs';

type Answer = (method: string, params: never) => unknown;

export interface Nodes {
  evm: string;
  starknet: string;
  /** The last block of both. */
  head: number;
  /** Replaces the later half of the EVM chain with a branch that is one block longer. */
  fork(): void;
  close(): void;
}

function starknetNode(head: number): Answer {
  return (method, [id]: [{ block_number: number } | string]) => {
    if (method === 'starknet_chainId') return `0x${Buffer.from('SN_MAIN').toString('hex')}`;
    if (method === 'starknet_blockHashAndNumber') return starknetBlock(head);
    if (!method.startsWith('starknet_getBlockWith')) throw noSuchMethod(method);
    return starknetBlock(typeof id === 'string' ? 0 : id.block_number);
  };
}

export async function startNodes(events: number): Promise<Nodes> {
  // Every other block has logs.
  const head = Math.ceil(events / BLOCK_EVENTS);
  const chain = new GeneratedChain(head, 2, BLOCK_EVENTS * 2);
  const answers: Record<string, Answer> = { '/evm': chain.answer, '/starknet': starknetNode(head) };
  const server = createServer((request, reply) => {
    const answer = answers[request.url ?? ''];
    if (!answer || request.method !== 'POST') return void reply.writeHead(404).end();
    const replyTo = ({ id, method, params = [] }): object => {
      try {
        return { jsonrpc: '2.0', id, result: answer(method, params as never) ?? null };
      } catch (error) {
        const { code = -32000, message } = error as Error & { code?: number };
        return { jsonrpc: '2.0', id, error: { code, message } };
      }
    };
    void json(request).then((body) =>
      reply.end(JSON.stringify(Array.isArray(body) ? body.map(replyTo) : replyTo(body as never))),
    );
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const base = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return {
    evm: `${base}/evm`,
    starknet: `${base}/starknet`,
    head,
    fork: () => chain.fork(head >> 1, head + 1),
    close: () => server.close().closeAllConnections(),
  };
}

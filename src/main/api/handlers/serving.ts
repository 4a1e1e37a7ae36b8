import type { servingRequests } from '../../../shared/serving';
import type { Host } from '../../host/host';
import type { ChainServer } from '../../host/serving/chain-server';
import type { HandlersOf } from './types';

export function servingHandlers({ engine }: Host): HandlersOf<typeof servingRequests> {
  let loaded: Promise<ChainServer> | undefined;
  const server = (): Promise<ChainServer> =>
    (loaded ??= import('../../host/serving/chain-server').then(({ ChainServer }) => new ChainServer(engine)));
  return {
    rpc: async (request, signal) => (await server()).rpc(request, signal),
    stream: async (request, signal) => (await server()).stream(request, signal),
    chainStatus: async (request) => (await server()).status(request),
    nextPart: async ({ reply }, signal) => (await server()).replies.next(reply, signal),
    closeReply: async ({ reply }) => ({ closed: (await server()).replies.close(reply) }),
  };
}

import type { RequestListener, ServerResponse } from 'node:http';
import type { Socket } from 'node:net';

const queues = new WeakMap<Socket, Set<ServerResponse>>();

function queueOf(socket: Socket): Set<ServerResponse> {
  const known = queues.get(socket);
  if (known) return known;
  const queue = new Set<ServerResponse>();
  queues.set(socket, queue);
  socket.once('close', () => queue.forEach((response) => response.destroy().emit('close')));
  return queue;
}

/**
 * Node never closes a response that waits behind another when their client leaves. Its work would go on, and it would
 * hold its place among the requests in progress for ever.
 */
export const closeQueuedResponses: RequestListener = ({ socket }, response) => {
  if (response.socket) return;
  const queue = queueOf(socket).add(response);
  response.once('socket', () => queue.delete(response));
};

import type { Socket } from 'node:net';
import type { Channel, Message } from './protocol';

/** A peer that has stopped reading cannot keep this process alive for longer. */
const FLUSH_PATIENCE_MS = 10_000;

/** One JSON message a line. */
export function socketChannel(socket: Socket): Channel {
  let cause: Error | undefined;
  socket.on('error', (error) => (cause = error));
  const closed = new Promise<void>((resolve) => socket.once('close', () => resolve()));

  return {
    send(message) {
      if (socket.writable) socket.write(`${JSON.stringify(message)}\n`);
    },
    listen(onMessage, onClose) {
      // Not node:readline, which also ends a line at U+2028, and JSON leaves that bare.
      let unfinished = '';
      socket.setEncoding('utf8').on('data', (chunk: string) => {
        const lines = chunk.split('\n');
        lines[0] = unfinished + lines[0];
        unfinished = lines.pop() ?? '';
        try {
          for (const line of lines) onMessage(JSON.parse(line) as Message);
        } catch {
          socket.destroy();
        }
      });
      void closed.then(() => onClose(cause));
    },
    async close() {
      // Waiting for the peer to hang up too means that it has read the last message.
      const timer = setTimeout(() => socket.destroy(), FLUSH_PATIENCE_MS);
      socket.end();
      await closed;
      clearTimeout(timer);
    },
  };
}

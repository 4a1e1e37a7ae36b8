import { Worker } from 'node:worker_threads';
import { ChannelClient } from './channel-client';
import { builtPath } from './paths';
import type { Channel } from './protocol';

/** What the thread gets to close the store in. Cutting it short loses nothing that was acknowledged. */
const CLOSE_PATIENCE_MS = 10_000;

function threadChannel(worker: Worker): Channel {
  let cause: Error | undefined;
  worker.on('error', (error) => (cause = error));
  const exited = new Promise<void>((resolve) => worker.once('exit', () => resolve()));

  return {
    send: (message) => worker.postMessage(message),
    listen(onMessage, onClose) {
      worker.on('message', onMessage);
      void exited.then(() => onClose(cause));
    },
    async close() {
      const timer = setTimeout(() => void worker.terminate(), CLOSE_PATIENCE_MS);
      worker.postMessage({ type: 'goodbye' });
      await exited;
      clearTimeout(timer);
    },
  };
}

/** Opens the store on a thread of its own. Requests made before it is `ready` wait their turn. */
export function startEngineThread(store: string): ChannelClient {
  const worker = new Worker(builtPath('main/engine-thread.js'), { workerData: store });
  return new ChannelClient(threadChannel(worker), (cause) => ({
    code: 'INTERNAL',
    message: `The engine has stopped${cause ? ` (${cause.message})` : ''}. What was stored before is safe.`,
  }));
}

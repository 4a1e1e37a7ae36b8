import { parentPort, workerData, type MessagePort } from 'node:worker_threads';
import { toOutcome } from '../../shared/errors';
import { ChannelServer } from './channel-server';
import { openService } from './connect';
import type { Channel, Message } from './protocol';

/** A thread cannot see its parent hang up, so the parent says goodbye. */
function parentChannel(port: MessagePort): Channel {
  return {
    send: (message) => port.postMessage(message),
    listen(onMessage, onClose) {
      port.on('message', (message: Message) => (message.type === 'goodbye' ? onClose() : onMessage(message)));
    },
    close: () => Promise.resolve(port.close()),
  };
}

async function serveParent(channel: Channel, store: string): Promise<void> {
  const opened = await toOutcome(() => openService(store));
  if ('error' in opened) {
    channel.send({ type: 'hello', error: opened.error });
  } else {
    void opened.result.keepSourcesRunning();
    await new ChannelServer(opened.result).serve(channel);
    await opened.result.close();
  }
  await channel.close();
}

if (parentPort) void serveParent(parentChannel(parentPort), workerData as string);

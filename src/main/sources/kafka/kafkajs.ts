// kafkajs, with three of its inner parts replaced. It is no longer released, so they stay where they are.
import { createRequire } from 'node:module';
import { release } from '../../engine/store/release';
import { decodeFetch } from './fetch-reply';

export { default as kafkajs } from 'kafkajs';

interface RequestQueue {
  pending: unknown[];
  scheduleCheckPendingRequests: (this: RequestQueue) => void;
}

interface Connection {
  chunks: Buffer[];
  bytesBuffered: number;
  processData: (this: Connection, chunk: Buffer) => void;
}

interface FetchApi {
  protocol: (chosen: { version: number }) => (request: unknown) => { response: object };
}

const load = createRequire(import.meta.url);

export const Encoder = load('kafkajs/src/protocol/encoder') as new () => {
  writeBuffer(bytes: Buffer): object;
};

// With nothing pending, its check would schedule itself every millisecond.
const { prototype: queue } = load('kafkajs/src/network/requestQueue') as { prototype: RequestQueue };
const { scheduleCheckPendingRequests: schedule } = queue;
queue.scheduleCheckPendingRequests = function () {
  if (this.pending.length > 0) schedule.call(this);
};

// It would hold on to each reply until the next, and leave the chunks that it was joined from to the collector.
const { prototype: connection } = load('kafkajs/src/network/connection') as { prototype: Connection };
const { processData } = connection;
connection.processData = function (chunk) {
  const { chunks } = this;
  processData.call(this, chunk);
  if (this.bytesBuffered > 0) return;
  this.chunks = [];
  if (chunks.length > 1) chunks.forEach(release);
};

// Its decoder makes a dozen objects a message, and hides the batches that compaction has emptied.
const fetchApi = load('kafkajs/src/protocol/requests/fetch') as FetchApi;
const { protocol } = fetchApi;
fetchApi.protocol = (chosen) => (request) => {
  const call = protocol(chosen)(request);
  const decode = (reply: Buffer): object => decodeFetch(reply, chosen.version);
  return { ...call, response: { ...call.response, decode } };
};

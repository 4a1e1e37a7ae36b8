import { MessageChannel } from 'node:worker_threads';
import type { Batch } from './batch';

const { port1: nowhere } = new MessageChannel();
nowhere.close();
/** Small buffers share a block, which must stay. In some versions of Node it is larger than `Buffer.poolSize`. */
const POOL_BYTES = Buffer.allocUnsafe(1).buffer.byteLength;

/**
 * Frees all of the memory that the view lies in, so that the next allocation finds it warm. The collector would first
 * let 64 MiB of it pile up on each thread.
 */
export function release({ buffer }: ArrayBufferView): void {
  if (buffer.byteLength > POOL_BYTES) nowhere.postMessage(null, [buffer as ArrayBuffer]);
}

/** Nothing else may share memory with these batches. */
export function releaseBatches(batches: Batch[]): void {
  for (const { keys, origins, numbers, bytes } of batches.flat()) {
    for (const column of [origins, ...keys, ...Object.values(numbers)]) release(column);
    for (const { offsets, data, valid } of Object.values(bytes)) [offsets, data, valid].forEach(release);
  }
}

import { compress, decompress, init } from '@bokuweb/zstd-wasm';
import { asBuffer } from './batch';

const LEVEL = 1;

await init();

export function zstd(plain: Buffer): Uint8Array {
  return compress(plain, LEVEL);
}

export function unzstd(frame: Buffer): Buffer {
  return asBuffer(decompress(frame));
}

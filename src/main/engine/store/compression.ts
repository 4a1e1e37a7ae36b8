import { compressUsingDict, createCCtx, decompress, init } from '@bokuweb/zstd-wasm';
import { asBuffer } from './batch';

/** Chain data is zeros and noise: the entropy coding of higher levels gains nothing and halves the speed. */
const LEVEL = -1;
const NO_DICTIONARY = new Uint8Array(0);

await init();
// Setting up a context costs as much as compressing a page, and only this call takes one to reuse.
const context = createCCtx();

export function zstd(plain: Buffer): Uint8Array {
  return compressUsingDict(context, plain, NO_DICTIONARY, LEVEL);
}

export function unzstd(frame: Buffer): Buffer {
  return asBuffer(decompress(frame));
}

import type { Compressors } from 'hyparquet';
import { compressors as library } from 'hyparquet-compressors';
import { unbrotli, ungzip, unsnappy, unzstd, type Unpack } from './unpack';

const exactly =
  (unpack: Unpack) =>
  (page: Uint8Array, length: number): Uint8Array => {
    const bytes = unpack(page, length);
    if (bytes?.length !== length)
      throw new Error(`a page does not unpack to the ${length} bytes that it states`);
    return bytes;
  };
/** The library's LZ4 keeps to the stated length already. */
export const compressors: Compressors = {
  ...library,
  SNAPPY: exactly(unsnappy),
  GZIP: exactly(ungzip),
  BROTLI: exactly(unbrotli),
  ZSTD: exactly(unzstd),
};

import { open } from 'node:fs/promises';
import {
  compressionRegistry,
  CompressionType,
  RecordBatchReader,
  Table,
  tableToIPC,
  type RecordBatch,
} from 'apache-arrow';
import { decompressZstd } from 'hyparquet-compressors';
import lz4 from 'lz4js';
import { damaged, type SharedPiece } from './chunk';

// Sizes say little about memory when values are in a dictionary.
const MAX_ROWS = 131_072;

// pyarrow writes Feather files with LZ4 unless told otherwise.
compressionRegistry.set(CompressionType.LZ4_FRAME, {
  decode: (bytes) => Uint8Array.from(lz4.decompress(bytes)),
});
compressionRegistry.set(CompressionType.ZSTD, { decode: (bytes) => decompressZstd(bytes).slice() });

/** Cuts an Arrow IPC file or stream into small streams, splitting large batches and joining small ones. */
export async function* cutArrow(path: string, name: string, chunkBytes: number): AsyncGenerator<SharedPiece> {
  const file = await open(path);
  const { size } = await file.stat();
  let held: RecordBatch[] = [];
  let heldShare = 0;
  let line = 1;
  let done = 0;

  function release(): SharedPiece {
    const table = new Table(held);
    const piece = { format: 'arrow', bytes: tableToIPC(table, 'stream').slice(), line } as const;
    line += table.numRows;
    held = [];
    heldShare = 0;
    return { piece, share: Math.min(1, done / size) };
  }

  try {
    for await (const batch of await RecordBatchReader.from(file)) {
      const rowBytes = batch.data.byteLength / batch.numRows;
      const step = Math.ceil(Math.min(MAX_ROWS, chunkBytes / rowBytes));
      for (let start = 0; start < batch.numRows; start += step) {
        const part = batch.slice(start, Math.min(batch.numRows, start + step));
        held.push(part);
        heldShare += part.numRows / step;
        done += part.numRows * rowBytes;
        if (heldShare >= 1) yield release();
      }
    }
    if (held.length > 0) yield release();
  } catch (error) {
    throw damaged({ name, format: 'arrow' }, line, 'Arrow file', error);
  } finally {
    await file.close();
  }
}

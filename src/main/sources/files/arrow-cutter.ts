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

/** Cuts an Arrow IPC file or stream into ranges of rows, joining small batches and sharing large ones. */
export async function* cutArrow(path: string, name: string, chunkBytes: number): AsyncGenerator<SharedPiece> {
  const file = await open(path);
  const { size } = await file.stat();
  let held: RecordBatch[] = [];
  let heldBytes = 0;
  let line = 1;
  let done = 0;

  // The batches go whole, since apache-arrow writes slices of string views wrongly.
  function* release(): Generator<SharedPiece> {
    const table = new Table(held);
    const bytes = tableToIPC(table, 'stream');
    const stream = new Uint8Array(new SharedArrayBuffer(bytes.length));
    stream.set(bytes);
    const { numRows } = table;
    const step = Math.ceil(numRows / Math.ceil(Math.max(heldBytes / chunkBytes, numRows / MAX_ROWS)));
    for (let rowStart = 0; rowStart < numRows; rowStart += step) {
      const rowEnd = Math.min(numRows, rowStart + step);
      const share = Math.min(1, (done + (heldBytes * rowEnd) / numRows) / size);
      yield { piece: { format: 'arrow', stream, rowStart, rowEnd, line: line + rowStart }, share };
    }
    line += numRows;
    done += heldBytes;
    held = [];
    heldBytes = 0;
  }

  try {
    for await (const batch of await RecordBatchReader.from(file)) {
      held.push(batch);
      heldBytes += batch.data.byteLength;
      if (heldBytes >= chunkBytes) yield* release();
    }
    if (held.length > 0) yield* release();
  } catch (error) {
    throw damaged({ name, format: 'arrow' }, line, 'Arrow file', error);
  } finally {
    await file.close();
  }
}

import { open } from 'node:fs/promises';
import {
  compressionRegistry,
  CompressionType,
  RecordBatchReader,
  Table,
  tableToIPC,
  type RecordBatch,
} from 'apache-arrow';
import { checkRatio, mostUnpacked, unpacksBeyond, unpacksTooFar } from '../../../shared/limits';
import { MIB } from '../../../shared/sizes';
import { damaged, ROW_BYTES, type SharedPiece } from './chunk';
import { unlz4, unzstd, type Unpack } from './unpack';

// Sizes say little about memory when values are in a dictionary.
const MAX_ROWS = 131_072;
const MAX_UNPACKED_BATCH_BYTES = 512 * MIB;
const BATCH = 'an Arrow record batch';

/** For the memory that a batch was read into: how much has been unpacked from it. */
const unpackedFrom = new WeakMap<ArrayBufferLike, number>();

/** The length that a buffer states is no help: apache-arrow itself writes a wrong one. */
function decode(unpack: Unpack, packed: Uint8Array): Uint8Array {
  const { buffer } = packed;
  const before = unpackedFrom.get(buffer) ?? 0;
  const most = Math.min(mostUnpacked(buffer.byteLength), MAX_UNPACKED_BATCH_BYTES);
  const bytes = unpack(packed, most - before);
  if (!bytes) throw most < MAX_UNPACKED_BATCH_BYTES ? unpacksTooFar(BATCH) : unpacksBeyond(BATCH, most);
  unpackedFrom.set(buffer, before + bytes.length);
  return bytes;
}

// pyarrow writes Feather files with LZ4 unless told otherwise.
compressionRegistry.set(CompressionType.LZ4_FRAME, { decode: (bytes) => decode(unlz4, bytes) });
compressionRegistry.set(CompressionType.ZSTD, { decode: (bytes) => decode(unzstd, bytes) });

/** Cuts an Arrow IPC file or stream into ranges of rows, joining small batches and sharing large ones. */
export async function* cutArrow(path: string, name: string, chunkBytes: number): AsyncGenerator<SharedPiece> {
  const file = await open(path);
  const { size } = await file.stat();
  let held: RecordBatch[] = [];
  let heldBytes = 0;
  let line = 1;
  let done = 0;
  let unpacked = 0;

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
      checkRatio('the Arrow file', size, (unpacked += batch.data.byteLength + batch.numRows * ROW_BYTES));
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

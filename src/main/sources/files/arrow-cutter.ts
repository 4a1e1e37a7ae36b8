import { open, type FileHandle } from 'node:fs/promises';
import {
  compressionRegistry,
  CompressionType,
  RecordBatchReader,
  Table,
  tableFromIPC,
  tableToIPC,
  type RecordBatch,
} from 'apache-arrow';
import { ByteBuffer } from 'flatbuffers';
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

// apache-arrow makes an object for each item that a list in the metadata claims, and damage can claim billions.
/* oxlint-disable no-underscore-dangle, typescript/unbound-method */
const { __vector_len: claimedLength } = ByteBuffer.prototype;
ByteBuffer.prototype.__vector_len = function (offset) {
  const length = claimedLength.call(this, offset);
  if (length > this.capacity()) throw new Error('a list is longer than the metadata that holds it');
  return length;
};
/* oxlint-enable no-underscore-dangle, typescript/unbound-method */

/** Where a damaged position leads to no batch, apache-arrow reads it again for ever. Only the start is rightly read twice. */
function withoutLoops(file: FileHandle): FileHandle {
  const read = file.read.bind(file);
  const visits = new Map<number, number>();
  return Object.assign(file, {
    read(target: Uint8Array, offset: number, length: number, position: number) {
      const earlier = visits.get(position) ?? 0;
      if (earlier === 2) throw new Error('it points to a batch that is not there');
      visits.set(position, earlier + 1);
      return read(target, offset, length, position);
    },
  });
}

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
    // Lengths that do not fit their buffers show only now. It copies nothing.
    tableFromIPC(bytes);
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
    const reader = await (await RecordBatchReader.from(withoutLoops(file))).open();
    let missing = reader.numRecordBatches;
    for await (const batch of reader) {
      missing--;
      checkRatio('the Arrow file', size, (unpacked += batch.data.byteLength + batch.numRows * ROW_BYTES));
      held.push(batch);
      heldBytes += batch.data.byteLength;
      if (heldBytes >= chunkBytes) yield* release();
    }
    // The reader ends in silence at a batch that it cannot find.
    if (reader.isFile() && missing > 0) throw new Error('it lacks a batch that its footer lists');
    if (held.length > 0) yield* release();
  } catch (error) {
    throw damaged({ name, format: 'arrow' }, line, 'Arrow file', error);
  } finally {
    await file.close();
  }
}

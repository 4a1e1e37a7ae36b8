// As much of LevelDB's file formats as it takes to check them: see doc/log_format.md and doc/table_format.md in its
// source. Bytes that make no sense throw.
import { snappyUncompress } from 'hyparquet/src/snappy.js';
import { checksumOf } from './checksum';

const LOG_BLOCK_BYTES = 32 * 1024;
const LOG_HEADER_BYTES = 7;
const [FULL_RECORD, FIRST_RECORD, LAST_RECORD] = [1, 2, 4];
const TABLE_FOOTER_BYTES = 48;
const TABLE_MAGIC = Buffer.from('57fb808b247547db', 'hex');
const SNAPPY = 1;
/** Snappy packs 64 KiB at a time, into less than this. */
const SNAPPY_PIECE_BYTES = 80 * 1024;

class Cursor {
  private at = 0;

  constructor(private readonly bytes: Buffer) {}

  get isDone(): boolean {
    return this.at >= this.bytes.length;
  }

  varint(): number {
    for (let value = 0, weight = 1; ; weight *= 128) {
      const byte = this.bytes.readUInt8(this.at++);
      value += (byte & 127) * weight;
      if (byte < 128) return value;
    }
  }

  take(length = this.varint()): Buffer {
    return this.bytes.subarray(this.at, (this.at += length));
  }
}

/** A log record's fragment, or a table's block. */
export interface Part {
  isSound: boolean;
  /** Where its type byte is. LevelDB skips a part whose type it does not know. */
  typeAt: number;
  content: Buffer;
}

/** Without one that the end of the file cuts short, which a crash may do. */
function recordParts(file: Buffer): Part[] {
  const parts: Part[] = [];
  for (let block = 0; block < file.length; block += LOG_BLOCK_BYTES) {
    const blockEnd = Math.min(block + LOG_BLOCK_BYTES, file.length);
    for (let at = block; at + LOG_HEADER_BYTES <= blockEnd;) {
      const end = at + LOG_HEADER_BYTES + file.readUInt16LE(at + 4);
      if (end > blockEnd && blockEnd === file.length) break;
      const typeAt = at + LOG_HEADER_BYTES - 1;
      const isSound = end <= blockEnd && checksumOf(file.subarray(typeAt, end)) === file.readUInt32LE(at);
      parts.push({ isSound, typeAt, content: file.subarray(typeAt + 1, end) });
      at = end;
    }
  }
  return parts;
}

/** A manifest has the same frame, and LevelDB aborts the process if it takes one for a log. */
export function logParts(file: Buffer): Part[] {
  const parts = recordParts(file);
  // A commit starts with a sequence number of 56 bits in 8 bytes.
  if (parts[0]?.isSound && parts[0].content[7] !== 0) throw new Error('it is not a log');
  return parts;
}

interface Table {
  bytes: number;
  /** With its sequence number, so no other table has it. */
  firstKey: Buffer;
}

/** The oldest log that is still needed, and the live tables by number. */
export function readManifest(file: Buffer): { log: number; tables: Map<number, Table> } {
  const tables = new Map<number, Table>();
  let log: number | undefined;
  let fragments: Buffer[] = [];
  for (const { isSound, typeAt, content } of recordParts(file)) {
    if (!isSound) throw new Error('a record fails its checksum');
    const type = file[typeAt];
    fragments = type === FULL_RECORD || type === FIRST_RECORD ? [content] : [...fragments, content];
    if (type === FULL_RECORD || type === LAST_RECORD)
      log = applyEdit(new Cursor(Buffer.concat(fragments)), tables) ?? log;
  }
  if (log === undefined) throw new Error('it is cut short');
  return { log, tables };
}

const EDIT = { comparator: 1, log: 2, compactPointer: 5, deletedTable: 6, newTable: 7 };
const OTHER_NUMBERS = [3, 4, 9];

function applyEdit(edit: Cursor, tables: Map<number, Table>): number | undefined {
  let log: number | undefined;
  while (!edit.isDone) {
    const tag = edit.varint();
    // A length, a number, or a level.
    const first = edit.varint();
    if (tag === EDIT.comparator) edit.take(first);
    else if (tag === EDIT.log) log = first;
    else if (tag === EDIT.compactPointer) edit.take();
    else if (tag === EDIT.deletedTable) tables.delete(edit.varint());
    else if (tag === EDIT.newTable) {
      tables.set(edit.varint(), { bytes: edit.varint(), firstKey: edit.take() });
      edit.take();
    } else if (!OTHER_NUMBERS.includes(tag)) throw new Error('it is not a manifest');
  }
  return log;
}

/** Throws unless the footer and the index are sound, without which no block can be found. */
export function tableParts(file: Buffer): Part[] {
  if (file.length < TABLE_FOOTER_BYTES || !file.subarray(-TABLE_MAGIC.length).equals(TABLE_MAGIC))
    throw new Error('its footer cannot be found');
  const blockAt = (handle: Cursor): Part => {
    const start = handle.varint();
    const typeAt = start + handle.varint();
    const isSound = checksumOf(file.subarray(start, typeAt + 1)) === file.readUInt32LE(typeAt + 1);
    return { isSound, typeAt, content: file.subarray(start, typeAt) };
  };
  const listedIn = (block: Part): Part[] => valuesOf(plainBytes(file, block)).map(blockAt);

  const footer = new Cursor(file.subarray(-TABLE_FOOTER_BYTES));
  const [filters, index] = [blockAt(footer), blockAt(footer)];
  if (!index.isSound) throw new Error('its index fails its checksum');
  return [...listedIn(index), filters, ...(filters.isSound ? listedIn(filters) : [])];
}

export function firstKeyOf(file: Buffer, block: Part): Buffer {
  const entry = new Cursor(plainStart(file, block));
  const [, keyBytes] = [entry.varint(), entry.varint(), entry.varint()];
  return entry.take(keyBytes);
}

function plainBytes(file: Buffer, { content: packed, typeAt }: Part): Buffer {
  if (file[typeAt] !== SNAPPY) return packed;
  const plain = Buffer.allocUnsafe(new Cursor(packed).varint());
  snappyUncompress(packed, plain);
  return plain;
}

/** Of a sound block, which may hold a value of many megabytes. */
function plainStart(file: Buffer, block: Part): Buffer {
  if (file[block.typeAt] !== SNAPPY || block.content.length <= SNAPPY_PIECE_BYTES)
    return plainBytes(file, block);
  const plain = Buffer.alloc(SNAPPY_PIECE_BYTES);
  try {
    snappyUncompress(block.content.subarray(0, SNAPPY_PIECE_BYTES), plain);
  } catch {
    // It objects to the cut, once it has unpacked what comes before.
  }
  return plain;
}

function valuesOf(block: Buffer): Cursor[] {
  const restarts = block.readUInt32LE(block.length - 4);
  const entries = new Cursor(block.subarray(0, block.length - 4 * (restarts + 1)));
  const values: Cursor[] = [];
  while (!entries.isDone) {
    const [, keyBytes, valueBytes] = [entries.varint(), entries.varint(), entries.varint()];
    entries.take(keyBytes);
    values.push(new Cursor(entries.take(valueBytes)));
  }
  return values;
}

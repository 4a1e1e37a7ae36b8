// A page is one codec byte and then, plain or as a zstd frame:
//   u32 length + 1 if all values have that length, else 0 and a u32 length + 1 for each row (0: null)
//   the values, end to end
// Pages differ in size, so a number column after them holds their positions.
import { bytesAt, type BytesColumn } from './batch';
import { concatBytes } from './batch-kernels';
import { unzstd, zstd } from './compression';
import { rememberColumn } from './derived';
import { meterPages } from './meter';
import { NumberReader, writeNumbers, type NumberLayout } from './number-column';
import { checkPage, type PageWriter } from './paged-file';
import type { ByteSource, Storage } from './storage';

const PLAIN = 0;
const ZSTD = 1;
/** Bytes before compression, for each row that a page of numbers has: 4 KiB by default. */
const PAGE_BYTES_PER_ROW = 16;
const TRIAL_PAGES = 4;
const WORTHWHILE_RATIO = 0.9;

export interface BytesLayout {
  length: number;
  pageRows: number;
  positions: NumberLayout;
}

export function writeBytes(writer: PageWriter, column: BytesColumn, numberPageRows: number): BytesLayout {
  const { length } = column.valid;
  const rowBytes = 4 + (column.offsets[length] - column.offsets[0]) / Math.max(1, length);
  const pageRows = Math.ceil((numberPageRows * PAGE_BYTES_PER_ROW) / rowBytes);
  const positions = [writer.position];
  let failedTrials = 0;
  for (let from = 0; from < length; from += pageRows) {
    const plain = encodePage(column, from, Math.min(length, from + pageRows));
    // Hashes do not compress, so a column that keeps failing is only tried now and then.
    const tries = failedTrials < TRIAL_PAGES || positions.length % 64 === 0;
    const packed = tries ? zstd(plain) : plain;
    const codec = packed.length < plain.length * WORTHWHILE_RATIO ? ZSTD : PLAIN;
    failedTrials = codec === ZSTD ? 0 : failedTrials + 1;
    const body = codec === ZSTD ? packed : plain;
    writer.page(1 + body.length, (page) => {
      page[0] = codec;
      page.set(body, 1);
    });
    positions.push(writer.position);
  }
  return { length, pageRows, positions: writeNumbers(writer, Float64Array.from(positions), numberPageRows) };
}

function encodePage({ offsets, data, valid }: BytesColumn, from: number, to: number): Buffer {
  const tag = (row: number): number => (valid[row] ? offsets[row + 1] - offsets[row] + 1 : 0);
  let common = tag(from);
  for (let row = from + 1; row < to && common > 0; row++) if (tag(row) !== common) common = 0;
  const header = 4 + (common > 0 ? 0 : 4 * (to - from));
  const page = Buffer.allocUnsafe(header + offsets[to] - offsets[from]);
  page.writeUInt32LE(common);
  for (let at = 4, row = from; at < header; at += 4) page.writeUInt32LE(tag(row++), at);
  data.copy(page, header, offsets[from], offsets[to]);
  return page;
}

function decodePage(stored: Buffer, length: number): BytesColumn {
  const data = stored[0] === ZSTD ? unzstd(stored.subarray(1)) : stored.subarray(1);
  const common = data.readUInt32LE();
  // Both arrays share one small pooled allocation, which is most of what decoding costs.
  const { buffer, byteOffset } = Buffer.allocUnsafe(4 + length * 5);
  const offsets = new Int32Array(buffer, byteOffset, length + 1);
  const valid = new Uint8Array(buffer, byteOffset + offsets.byteLength, length);
  offsets[0] = 4 + (common > 0 ? 0 : 4 * length);
  for (let row = 0; row < length; row++) {
    const tag = common || data.readUInt32LE(4 + 4 * row);
    valid[row] = tag > 0 ? 1 : 0;
    offsets[row + 1] = offsets[row] + tag - valid[row];
  }
  return { offsets, data, valid };
}

const memoryOf = ({ data, valid }: BytesColumn): number => data.length + valid.length * 5;

export class BytesReader {
  readonly length: number;
  readonly pageRows: number;
  private readonly wholeKey: number;
  private readonly positions: NumberReader<Float64Array>;
  private current: { index: number; page: BytesColumn } | undefined;

  constructor(
    private readonly storage: Storage,
    private readonly source: ByteSource,
    layout: BytesLayout,
  ) {
    this.length = layout.length;
    this.pageRows = layout.pageRows;
    this.wholeKey = storage.reserveKeys(1 + Math.ceil(layout.length / layout.pageRows));
    this.positions = new NumberReader(storage, source, layout.positions, Float64Array);
  }

  at(row: number): Buffer | null {
    return bytesAt(this.page(Math.floor(row / this.pageRows)), row % this.pageRows);
  }

  page(index: number): BytesColumn {
    if (this.current?.index === index) return this.current.page;
    meterPages(1);
    const key = this.wholeKey + 1 + index;
    let page = this.storage.cached<BytesColumn>(key);
    if (!page) this.storage.remember(key, (page = this.readPage(index)), memoryOf(page));
    this.current = { index, page };
    return page;
  }

  all(): BytesColumn {
    meterPages(this.positions.length - 1);
    const cached = this.storage.cached<BytesColumn>(this.wholeKey);
    if (cached) return cached;
    const positions = this.positions.all();
    const start = positions[0];
    const stored = this.source.read(start, positions[positions.length - 1] - start);
    const all = concatBytes(
      Array.from({ length: positions.length - 1 }, (_, page) =>
        this.decode(
          page,
          stored.subarray(positions[page] - start, positions[page + 1] - start),
          positions[page],
        ),
      ),
    );
    return rememberColumn(this.storage, this.wholeKey, all, memoryOf(all));
  }

  private readPage(index: number): BytesColumn {
    const [start, end] = [this.positions.at(index), this.positions.at(index + 1)];
    return this.decode(index, this.source.read(start, end - start), start);
  }

  private decode(index: number, framed: Buffer, position: number): BytesColumn {
    const length = Math.min(this.pageRows, this.length - index * this.pageRows);
    return decodePage(checkPage(this.source, framed, position), length);
  }
}

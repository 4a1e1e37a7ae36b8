// Compressed data and containers that ordinary writers would not make.
import { crc32, deflateRawSync, gzipSync } from 'node:zlib';
import { compressionRegistry, CompressionType, RecordBatchStreamWriter, type Table } from 'apache-arrow';
import { parquetWriteBuffer, type ColumnSource } from 'hyparquet-writer';
import lz4 from 'lz4js';
import { zstd } from '../../src/main/engine/store/compression';
import { MIB } from '../../src/shared/sizes';

const MEMBER_MIB = 8;

/** `start`, and then `unit` over and over. Gzip members join, so one is packed and then repeated. */
export function gzipRun(start: string, unit: string, mebibytes: number): Buffer {
  const member = gzipSync(unit.repeat((MEMBER_MIB * MIB) / unit.length));
  return Buffer.concat([gzipSync(start), ...Array.from({ length: mebibytes / MEMBER_MIB }, () => member)]);
}

/** A zstd frame of zeros that states no size, at four bytes for each 128 KiB. */
export function zstdZeros(mebibytes: number): Buffer {
  const blocks = Buffer.alloc(mebibytes * 8 * 4, '02001000', 'hex');
  return Buffer.concat([Buffer.from('28b52ffd0058', 'hex'), blocks, Buffer.of(1, 0, 0)]);
}

export type Entry = [name: string, content: string | Buffer, statedBytes?: number];

export function deflatedZip(entries: Entry[]): Buffer {
  const words = (...values: number[]) => Buffer.from(Uint32Array.from(values).buffer);
  const [bodies, directory]: Buffer[][] = [[], []];
  for (const [name, text, stated] of entries) {
    const content = Buffer.from(text);
    const packed = deflateRawSync(content);
    const shared = Buffer.concat([
      Buffer.of(20, 0),
      words(8 << 16, 0, crc32(content), packed.length, stated ?? content.length, name.length),
    ]);
    const offset = bodies.reduce((sum, { length }) => sum + length, 0);
    bodies.push(words(0x04034b50), shared, Buffer.from(name), packed);
    directory.push(
      words(0x02014b50),
      Buffer.of(20, 0),
      shared,
      Buffer.alloc(10),
      words(offset),
      Buffer.from(name),
    );
  }
  const [body, listing] = [bodies, directory].map((list) => Buffer.concat(list));
  const end = words(0x06054b50, 0, entries.length * 0x10001, listing.length, body.length);
  return Buffer.concat([body, listing, end, Buffer.alloc(2)]);
}

export const inlineRow = (...cells: string[]) =>
  `<row>${cells.map((cell) => `<c t="inlineStr"><is><t>${cell}</t></is></c>`).join('')}</row>`;
export const sheetOf = (rows: string) => `<worksheet><sheetData>${rows}</sheetData></worksheet>`;

interface Parts {
  sheet: string;
  strings?: string;
  statedSheetBytes?: number;
  statedStringBytes?: number;
  sheetTarget?: string;
  sheets?: number;
  more?: Entry[];
}

export function xlsx({
  sheet,
  strings = '<sst/>',
  sheetTarget = 'sheet.xml',
  sheets = 1,
  ...rest
}: Parts): Buffer {
  return deflatedZip([
    [
      'xl/workbook.xml',
      `<workbook><sheets>${'<sheet name="Log" r:id="a"/>'.repeat(sheets)}</sheets></workbook>`,
    ],
    [
      'xl/_rels/workbook.xml.rels',
      `<Relationships><Relationship Id="a" Type="x/worksheet" Target="${sheetTarget}"/>` +
        '<Relationship Id="b" Type="x/sharedStrings" Target="strings.xml"/></Relationships>',
    ],
    ['xl/sheet.xml', sheet, rest.statedSheetBytes],
    ['xl/strings.xml', strings, rest.statedStringBytes],
    ...(rest.more ?? []),
  ]);
}

type Codec = 'UNCOMPRESSED' | 'SNAPPY' | 'GZIP' | 'BROTLI' | 'ZSTD';

export function parquet(
  columnData: ColumnSource[],
  codec: Codec = 'UNCOMPRESSED',
  pack?: (page: Uint8Array) => Uint8Array,
) {
  return Buffer.from(parquetWriteBuffer({ columnData, codec, compressors: pack && { [codec]: pack } }));
}

/** A file of one column whose first page claims these sizes. */
export function parquetClaiming(unpackedBytes: number, values: number): Buffer {
  const int = (value: number) => {
    const bytes = [0x15];
    for (let rest = value * 2; rest > 0 || bytes.length === 1; rest = Math.floor(rest / 128))
      bytes.push((rest % 128) + (rest >= 128 ? 128 : 0));
    return bytes;
  };
  const file = parquet([{ name: 'case', data: ['x'.repeat(200)] }]);
  // Thrift: a data page, its two sizes, and then a struct with its count of values and three encodings.
  file.set(
    [
      ...int(0),
      ...int(unpackedBytes),
      ...int(100),
      0x2c,
      ...int(values),
      ...int(0),
      ...int(3),
      ...int(3),
      0,
      0,
    ],
    4,
  );
  return file;
}

export const packZstd = (plain: Uint8Array) => zstd(Buffer.from(plain));

/** The registry is shared with the product, so its decoders are put back. */
export function arrow(
  table: Table,
  codec: 'ZSTD' | 'LZ4_FRAME',
  pack = codec === 'ZSTD' ? packZstd : lz4.compress,
) {
  const compressionType = CompressionType[codec];
  const before = compressionRegistry.get(compressionType);
  compressionRegistry.set(compressionType, { encode: (plain) => pack(plain) });
  const bytes = new RecordBatchStreamWriter({ compressionType }).writeAll(table).toUint8Array(true);
  compressionRegistry.set(compressionType, before ?? {});
  return Buffer.from(bytes);
}

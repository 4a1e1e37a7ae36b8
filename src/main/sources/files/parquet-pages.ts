// hyparquet makes room for whatever a page claims, so pages are checked before it reads them.
import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import type { ColumnMetaData, FileMetaData, RowGroup, SchemaTree } from 'hyparquet';
import { parquetHeader } from 'hyparquet/src/column.js';
import { decompressPage } from 'hyparquet/src/datapage.js';
import { getMaxDefinitionLevel, getMaxRepetitionLevel } from 'hyparquet/src/schema.js';
import { readVarInt } from 'hyparquet/src/thrift.js';
import { checkRatio, MAX_NESTING, tooLarge, unpacksBeyond } from '../../../shared/limits';
import { MIB } from '../../../shared/sizes';
import { ROW_BYTES } from './chunk';
import { compressors } from './parquet-codecs';

/** DuckDB, whose pages are the largest, ends one at 100 MB. */
const MAX_PAGE_BYTES = 256 * MIB;
const MAX_PAGE_VALUES = 2 ** 25;
/** A header's statistics may hold long values. */
const HEADER_SIZES = [256, 64 * 1024, 16 * MIB];

/** A header, and where its content starts in the file. */
type Page = ReturnType<typeof parquetHeader> & { start: number };

function withFile(path: string, read: (file: number) => void): void {
  const file = openSync(path, 'r');
  try {
    read(file);
  } finally {
    closeSync(file);
  }
}

const columnsOf = ({ columns }: RowGroup): ColumnMetaData[] =>
  columns.flatMap(({ meta_data: column }) => column ?? []);

export function checkSizes(path: string, { row_groups: groups }: FileMetaData): void {
  withFile(path, (file) => {
    const { size } = fstatSync(file);
    let unpacked = 0;
    for (const group of groups) {
      checkRatio('the Parquet file', size, (unpacked += Math.max(0, Number(group.num_rows)) * ROW_BYTES));
      for (const column of columnsOf(group)) {
        if (column.path_in_schema.length > MAX_NESTING)
          throw tooLarge(`a column nests more than ${MAX_NESTING} deep, the most that is allowed.`);
        for (const page of pagesOf(file, column)) {
          checkPage(page);
          checkRatio('the Parquet file', size, (unpacked += page.uncompressed_page_size));
        }
      }
    }
  });
}

/** hyparquet writes out a run of dictionary codes however long it is, and a few damaged bytes then end the process. */
export function checkRuns(path: string, tree: SchemaTree, group: RowGroup): void {
  withFile(path, (file) => {
    for (const column of columnsOf(group)) {
      const schemaPath = pathIn(tree, column.path_in_schema);
      for (const page of pagesOf(file, column)) {
        const encoding = (page.data_page_header ?? page.data_page_header_v2)?.encoding ?? '';
        if (!/DICTIONARY|^RLE$/.test(encoding)) continue;
        if (hasEndlessRun(file, page, column, schemaPath))
          throw new Error(
            `a page of ${column.path_in_schema.join('.')} has a run that is longer than any page`,
          );
      }
    }
  });
}

/** From the root down. */
function pathIn(tree: SchemaTree, [name, ...rest]: string[]): SchemaTree[] {
  const child = tree.children.find(({ element }) => element.name === name);
  return child ? [tree, ...pathIn(child, rest)] : [tree];
}

function hasEndlessRun(file: number, page: Page, column: ColumnMetaData, schemaPath: SchemaTree[]): boolean {
  try {
    const values = valuesOf(file, page, column, schemaPath);
    // Booleans have a length where codes have their width.
    const [width, offset] = column.type === 'BOOLEAN' ? [1, 4] : [values.getUint8(0), 1];
    for (const reader = { view: values, offset }; reader.offset < values.byteLength;) {
      const run = readVarInt(reader) >>> 0;
      if (run >>> 1 > MAX_PAGE_VALUES) return true;
      reader.offset += run & 1 ? (run >>> 1) * width : Math.ceil(width / 8);
    }
  } catch {
    // The reader of the rows meets other damage too, and reports it with its place.
  }
  return false;
}

/** What follows the levels. The first version of a page packs them with the values, each after its length. */
function valuesOf(file: number, page: Page, { codec }: ColumnMetaData, schemaPath: SchemaTree[]): DataView {
  const stored = Buffer.allocUnsafe(Math.min(page.compressed_page_size, MAX_PAGE_BYTES));
  const second = page.data_page_header_v2;
  const levels = second ? second.repetition_levels_byte_length + second.definition_levels_byte_length : 0;
  const packed = stored.subarray(levels, readSync(file, stored, 0, stored.length, page.start));
  const { buffer, byteOffset, length } =
    second?.is_compressed === false
      ? packed
      : decompressPage(packed, page.uncompressed_page_size - levels, codec, compressors);
  let at = 0;
  for (const mostOf of second ? [] : [getMaxRepetitionLevel, getMaxDefinitionLevel])
    if (mostOf(schemaPath) > 0) at += 4 + new DataView(buffer, byteOffset).getUint32(at, true);
  return new DataView(buffer, byteOffset + at, length - at);
}

function checkPage(page: Page): void {
  if (page.uncompressed_page_size > MAX_PAGE_BYTES) throw unpacksBeyond('a Parquet page', MAX_PAGE_BYTES);
  const content = page.data_page_header ?? page.data_page_header_v2 ?? page.dictionary_page_header;
  if (content && content.num_values > MAX_PAGE_VALUES) {
    const fix = 'Write it with smaller row groups.';
    throw tooLarge(
      `a Parquet page has more than ${MAX_PAGE_VALUES} values, the most that is allowed. ${fix}`,
    );
  }
}

function sizesOf({ data_page_header_v2: second, ...page }: Page): number[] {
  const levels = second ? [second.repetition_levels_byte_length, second.definition_levels_byte_length] : [];
  const counts = second ? [second.num_nulls, second.num_values - second.num_nulls] : [];
  return [page.compressed_page_size, page.uncompressed_page_size, ...levels, ...counts];
}

/** Ends at a header that cannot be read, which the reader of the rows then meets and reports with its place. */
function* pagesOf(file: number, column: ColumnMetaData): Generator<Page> {
  // Some writers give 0 for no dictionary.
  let at = Number(column.dictionary_page_offset ?? 0) || Number(column.data_page_offset);
  for (const end = at + Number(column.total_compressed_size); at < end;) {
    const page = headerAt(file, at);
    if (!page?.type) return;
    if (!sizesOf(page).every((size) => Number.isInteger(size) && size >= 0))
      throw new Error("a page's header lacks a size");
    yield page;
    at = page.start + page.compressed_page_size;
  }
}

function headerAt(file: number, position: number): Page | undefined {
  for (const size of HEADER_SIZES) {
    try {
      const bytes = new Uint8Array(size);
      const reader = {
        view: new DataView(bytes.buffer, 0, readSync(file, bytes, 0, size, position)),
        offset: 0,
      };
      const page = parquetHeader(reader);
      if (reader.offset < size) return { ...page, start: position + reader.offset };
    } catch {
      // It may go on beyond these bytes.
    }
  }
  return undefined;
}

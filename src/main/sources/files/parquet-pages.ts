// hyparquet makes room for whatever a page's header claims, so the headers are checked before any page is read.
import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import type { ColumnMetaData, FileMetaData } from 'hyparquet';
import { parquetHeader } from 'hyparquet/src/column.js';
import { checkRatio, MAX_NESTING, tooLarge, unpacksBeyond } from '../../../shared/limits';
import { MIB } from '../../../shared/sizes';
import { ROW_BYTES } from './chunk';

/** DuckDB, whose pages are the largest, ends one at 100 MB. */
const MAX_PAGE_BYTES = 256 * MIB;
const MAX_PAGE_VALUES = 2 ** 25;
/** A header's statistics may hold long values. */
const HEADER_SIZES = [256, 64 * 1024, 16 * MIB];

type Page = ReturnType<typeof parquetHeader>;

export function checkPages(path: string, { row_groups: groups }: FileMetaData): void {
  const file = openSync(path, 'r');
  try {
    const { size } = fstatSync(file);
    let unpacked = 0;
    for (const { num_rows: rows, columns } of groups) {
      checkRatio('the Parquet file', size, (unpacked += Math.max(0, Number(rows)) * ROW_BYTES));
      for (const { meta_data: column } of columns) {
        for (const page of column ? pagesOf(file, column) : []) {
          checkPage(page);
          checkRatio('the Parquet file', size, (unpacked += page.uncompressed_page_size));
        }
      }
      if (columns.some(({ meta_data: column }) => column && column.path_in_schema.length > MAX_NESTING))
        throw tooLarge(`a column nests more than ${MAX_NESTING} deep, the most that is allowed.`);
    }
  } finally {
    closeSync(file);
  }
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

/** Ends at damage, which the reader of the rows then meets and reports with its place. */
function* pagesOf(file: number, column: ColumnMetaData): Generator<Page> {
  // Some writers give 0 for no dictionary.
  let at = Number(column.dictionary_page_offset ?? 0) || Number(column.data_page_offset);
  for (const end = at + Number(column.total_compressed_size); at < end;) {
    const found = headerAt(file, at);
    if (!found || !(found.page.compressed_page_size >= 0 && found.page.uncompressed_page_size >= 0)) return;
    yield found.page;
    at += found.length + found.page.compressed_page_size;
  }
}

function headerAt(file: number, position: number): { page: Page; length: number } | undefined {
  for (const size of HEADER_SIZES) {
    try {
      const bytes = new Uint8Array(size);
      const reader = {
        view: new DataView(bytes.buffer, 0, readSync(file, bytes, 0, size, position)),
        offset: 0,
      };
      const page = parquetHeader(reader);
      if (reader.offset < size) return { page, length: reader.offset };
    } catch {
      // It may go on beyond these bytes.
    }
  }
  return undefined;
}

import {
  asyncBufferFromFile,
  parquetScan,
  parquetSchema,
  type Compressors,
  type ParquetParsers,
  type SchemaElement,
} from 'hyparquet';
import { compressors as library } from 'hyparquet-compressors';
import { asBuffer } from '../../engine/store/batch';
import { reasonOf } from '../../../shared/errors';
import { type ParquetPiece, type Piece, type RowSink } from './chunk';
import { decimalText } from './text';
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
const compressors: Compressors = {
  ...library,
  SNAPPY: exactly(unsnappy),
  GZIP: exactly(ungzip),
  BROTLI: exactly(unbrotli),
  ZSTD: exactly(unzstd),
};

export function parquetHeader({ metadata }: ParquetPiece): string[] {
  return parquetSchema(metadata).children.map(({ element }) => element.name);
}

/** Gives rows in which only the `wanted` columns are filled. Decimals come as exact text. */
export async function readParquetRows(
  piece: Piece<ParquetPiece>,
  wanted: number[],
  sink: RowSink,
  parsers?: Partial<ParquetParsers>,
): Promise<void> {
  let columns: ArrayLike<unknown>[];
  try {
    columns = await readColumns(piece, wanted, parsers);
  } catch (error) {
    const cause = `the Parquet data from this row on cannot be read (${reasonOf(error)}).`;
    return sink.broken(`${cause} Download or export the file again.`, piece.line);
  }
  const cells: unknown[] = parquetHeader(piece).map(() => null);
  for (let row = 0; row < piece.rowEnd - piece.rowStart; row++) {
    for (let i = 0; i < wanted.length; i++) cells[wanted[i]] = columns[i][row];
    sink.row(cells, piece.line + row);
  }
}

async function readColumns(
  piece: ParquetPiece,
  wanted: number[],
  parsers?: Partial<ParquetParsers>,
): Promise<ArrayLike<unknown>[]> {
  const { path, metadata, rowStart, rowEnd } = piece;
  const fields = parquetSchema(metadata).children;
  // hyparquet turns a decimal into a float unless it takes the column for a plain one.
  const schema = metadata.schema.map((element) =>
    isDecimal(element) ? { ...element, converted_type: undefined, logical_type: undefined } : element,
  );
  const file = await asyncBufferFromFile(path);
  const scan = await parquetScan({
    file,
    metadata: { ...metadata, schema },
    compressors,
    parsers,
    utf8: false,
  });
  const columns: ArrayLike<unknown>[] = [];
  for (const index of wanted) {
    const { element } = fields[index];
    const values: ArrayLike<unknown> = await scan.readColumn({ column: element.name, rowStart, rowEnd });
    if (values.length !== rowEnd - rowStart) throw new Error(`column ${element.name} lacks rows`);
    columns.push(isDecimal(element) ? Array.from(values, (value) => toDecimal(value, element)) : values);
  }
  return columns;
}

export function isDecimal(element: SchemaElement): boolean {
  return element.converted_type === 'DECIMAL' || element.logical_type?.type === 'DECIMAL';
}

function toDecimal(value: unknown, { logical_type: type, scale = 0 }: SchemaElement): string | null {
  if (value == null) return null;
  const unscaled =
    value instanceof Uint8Array
      ? BigInt.asIntN(value.length * 8, BigInt(`0x0${asBuffer(value).toString('hex')}`))
      : BigInt(value as number | bigint);
  return decimalText(unscaled, type?.type === 'DECIMAL' ? type.scale : scale);
}

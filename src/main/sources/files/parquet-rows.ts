import {
  asyncBufferFromFile,
  parquetScan,
  parquetSchema,
  type AsyncBuffer,
  type ParquetParsers,
  type SchemaElement,
} from 'hyparquet';
import { asBuffer } from '../../engine/store/batch';
import { reasonOf } from '../../../shared/errors';
import { type ParquetPiece, type Piece, type RowSink } from './chunk';
import { compressors } from './parquet-codecs';
import { decimalText } from './text';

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
  const scan = await parquetScan({
    file: await openPages(path),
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

/** hyparquet asks for ranges ahead, and never looks at the failure of one that it turns out not to need. */
async function openPages(path: string): Promise<AsyncBuffer> {
  const file = await asyncBufferFromFile(path);
  const read = async (start: number, end?: number): Promise<ArrayBuffer> => file.slice(start, end);
  return {
    byteLength: file.byteLength,
    slice(start, end) {
      const bytes = read(start, end);
      bytes.catch(() => {});
      return bytes;
    },
  };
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

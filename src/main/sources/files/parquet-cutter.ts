import { asyncBufferFromFile, parquetMetadataAsync, parquetSchema } from 'hyparquet';
import { damaged, type SharedPiece } from './chunk';
import { checkRuns, checkSizes } from './parquet-pages';

// Each piece of a row group reads the group's dictionaries again, so pieces are larger than text chunks.
const CHUNKS_PER_PIECE = 8;
// Encoded sizes say little about memory when values repeat.
const MAX_ROWS = 131_072;

/** Cuts Parquet into row groups, and large ones into ranges. */
export async function* cutParquet(
  path: string,
  name: string,
  chunkBytes: number,
): AsyncGenerator<SharedPiece> {
  let done = 0;
  try {
    const footer = await parquetMetadataAsync(await asyncBufferFromFile(path));
    if (footer.schema.some((column) => typeof column.name !== 'string'))
      throw new Error('a column has no name');
    const tree = parquetSchema(footer);
    checkSizes(path, footer);
    const total = footer.row_groups.reduce((sum, group) => sum + Number(group.num_rows), 0);
    for (const group of footer.row_groups) {
      checkRuns(path, tree, group);
      const rows = Number(group.num_rows);
      const pieces = Math.max(
        Number(group.total_byte_size) / (chunkBytes * CHUNKS_PER_PIECE),
        rows / MAX_ROWS,
      );
      const step = Math.ceil(rows / Math.ceil(pieces));
      const metadata = { ...footer, key_value_metadata: [], row_groups: [group], num_rows: group.num_rows };
      for (let rowStart = 0; rowStart < rows; rowStart += step) {
        const rowEnd = Math.min(rows, rowStart + step);
        const line = done + rowStart + 1;
        const share = (done + rowEnd) / total;
        yield { piece: { format: 'parquet', path, metadata, rowStart, rowEnd, line }, share };
      }
      done += rows;
    }
  } catch (error) {
    throw damaged({ name, format: 'parquet' }, done + 1, 'Parquet file', error);
  }
}

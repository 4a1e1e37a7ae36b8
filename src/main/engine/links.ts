import { unite, type Range } from '../../shared/ranges';
import { bytesAt, STORED, type Rows } from './store/batch';
import { mergeRows, statement } from './store/batch-merge';
import { conflict } from './store/conflict';
import type { Schema } from './store/schema';
import type { Segment } from './store/segment';
import { readRows } from './store/segment-rows';

/** Refuses groups that do not link to their neighbours, whether those are `incoming` too or `stored`. */
export function checkLinks(
  schema: Schema,
  incoming: Rows,
  stored: Segment[],
  inputLabels: readonly string[],
): void {
  const { link, tables } = schema;
  if (!link) return;
  const around = (): Range[] => unite(Array.from(incoming.keys[0], (group) => [group - 1, group + 1]));
  const groups = stored.length > 0 ? around() : [];
  const parts = stored.map((segment) => readRows(segment.open(), 0, segment.rowsOfGroups(0, groups)));
  const rows = mergeRows(tables[0], [...parts, incoming], inputLabels);
  if (!(link.previous in rows.bytes)) return;

  for (let row = 1; row < rows.length; row++) {
    if (rows.keys[0][row] !== rows.keys[0][row - 1] + 1) continue;
    if (rows.origins[row] === STORED && rows.origins[row - 1] === STORED) continue;
    const own = bytesAt(rows.bytes[link.own], row - 1);
    const previous = bytesAt(rows.bytes[link.previous], row);
    // Development chains that mine many blocks at once leave the link zero.
    if (!own || !previous || own.equals(previous) || previous.every((byte) => byte === 0)) continue;
    throw conflict(
      inputLabels,
      statement(tables[0], rows, link.own, row - 1),
      statement(tables[0], rows, link.previous, row),
    );
  }
}

// A cursor is the order key of the last event given, so nothing that moves rows can invalidate it. On a chain it also
// has part of that block's hash, which vouches for all blocks before it.
import { WakelineError } from '../../../shared/errors';
import type { StoredRow } from '../store/stored-row';
import { findRow } from './lookup';
import type { Version } from './version';

const MARK_BYTES = 6;

/** 1 runs with the order key, -1 against it. */
export type Direction = 1 | -1;

const WORDS = { [1]: 'after', [-1]: 'before' };

/** The end of the hash, since some chains pad its start. Empty if it is unknown. */
function markOf(row: StoredRow): string {
  if (row.table > 0) return markOf(row.parent());
  const { link } = row.segment.schema;
  return (link && row.bytes(link.own)?.subarray(-MARK_BYTES).toString('hex')) ?? '';
}

export function writeCursor(event: StoredRow, direction: Direction): string {
  const mark = markOf(event);
  return [WORDS[direction], ...event.key].join('_') + (mark && `.${mark}`);
}

export function readCursor(version: Version, cursor: string, direction: Direction): number[] {
  const refuse = (cause: string): never => {
    throw new WakelineError('BAD_CURSOR', `The cursor "${cursor}" ${cause}.`);
  };
  const { schema, record } = version;
  const [, word, position = '', mark] = /^(after|before)((?:_-?\d+)+)(?:\.([\da-f]+))?$/.exec(cursor) ?? [];
  const key = position.split('_').slice(1).map(Number);
  if (key.length !== schema.tables.length || !key.every(Number.isSafeInteger))
    refuse('is not the "next" of a page of events');
  if (word !== WORDS[direction]) refuse('belongs to a listing in the other order');

  // What came late lies below the floor until the next trim.
  if (key[0] < (record.floor ?? -Infinity) && !findRow(version, key))
    refuse('points at events that retention has dropped. Start the listing again');
  const group = schema.link && findRow(version, [key[0]]);
  if (schema.link && (!group || (mark && mark !== markOf(group))))
    refuse(
      `points into ${schema.tables[0].noun} ${key[0]}, which a fork has dropped. Start the listing again`,
    );
  return key;
}

import type { Match } from '../../../shared/replies';
import { readWholeNumber } from '../../engine/query/intervals';
import { findKey, findRow } from '../../engine/query/lookup';
import { StoredRow } from '../../engine/store/stored-row';
import type { Kind } from '../kind';
import type { HexSyntax } from './hex-field';
import { EVENTS, TRANSACTIONS } from './tables';

const MATCH_KINDS = ['block', 'transaction', 'event'] as const;

/** Finds rows by their hash, and by `BLOCK`, `BLOCK-TX` or `BLOCK-TX-INDEX`. `show` takes a hash in plain hex. */
export function chainResolver(hash: HexSyntax, show: (hex: string) => string): Kind['resolve'] {
  function toMatch(row: StoredRow): Omit<Match, 'dataset'> {
    const [blockNumber, transactionIndex, logIndex] = row.key;
    const match: Omit<Match, 'dataset'> = { kind: MATCH_KINDS[row.table], blockNumber };
    const own = row.bytes('hash');
    if (own) match.hash = show(own.toString('hex'));
    if (row.table >= TRANSACTIONS) match.transactionIndex = transactionIndex;
    if (row.table === EVENTS) match.logIndex = logIndex;
    return match;
  }

  return async (version, pasted) => {
    // Text copied from logs, tables and chats comes with line breaks, quotes and invisible marks.
    const text = pasted.replace(/[\s\p{Cf}"'`]/gu, '').replace(/^[#([]+|[\]),.;:]+$/g, '');
    const key = hash.read(text);
    const rows = (key ? await findKey(version, key) : []).map(
      ({ segment, table, row }) => new StoredRow(segment, table, row),
    );
    // Written at full length it is a hash, however small.
    const position = text.length < 64 ? text.split('-').map((part) => Number(readWholeNumber(part))) : [NaN];
    const isPosition = position.length <= MATCH_KINDS.length && position.every(Number.isSafeInteger);
    const placed = isPosition ? findRow(version, position) : undefined;
    if (placed && !rows.some((row) => row.key.join() === position.join())) rows.unshift(placed);
    return rows.map(toMatch);
  };
}

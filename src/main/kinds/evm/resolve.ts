import type { Match } from '../../../shared/replies';
import { readWholeNumber } from '../../engine/query/intervals';
import { findKey, findRow } from '../../engine/query/lookup';
import type { Version } from '../../engine/query/version';
import { StoredRow } from '../../engine/store/stored-row';
import { HASH } from './hex-fields';
import { EVENTS, TRANSACTIONS } from './schema';

const MATCH_KINDS = ['block', 'transaction', 'event'] as const;

export async function resolve(version: Version, pasted: string): Promise<Omit<Match, 'dataset'>[]> {
  // Text copied from logs, tables and chats comes with line breaks, quotes and invisible marks.
  const text = pasted.replace(/[\s\p{Cf}"'`]/gu, '').replace(/^[#([]+|[\]),.;:]+$/g, '');
  const key = HASH.read(text);
  if (key)
    return (await findKey(version, key)).map(({ segment, table, row }) =>
      toMatch(new StoredRow(segment, table, row)),
    );
  const position = text.split('-').map((part) => Number(readWholeNumber(part)));
  const isPosition = position.length <= MATCH_KINDS.length && position.every(Number.isSafeInteger);
  const row = isPosition ? findRow(version, position) : undefined;
  return row ? [toMatch(row)] : [];
}

function toMatch(row: StoredRow): Omit<Match, 'dataset'> {
  const [blockNumber, transactionIndex, logIndex] = row.key;
  const match: Omit<Match, 'dataset'> = { kind: MATCH_KINDS[row.table], blockNumber };
  const hash = row.bytes('hash');
  if (hash) match.hash = `0x${hash.toString('hex')}`;
  if (row.table >= TRANSACTIONS) match.transactionIndex = transactionIndex;
  if (row.table === EVENTS) match.logIndex = logIndex;
  return match;
}

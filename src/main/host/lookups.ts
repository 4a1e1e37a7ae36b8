import { WakelineError } from '../../shared/errors';
import type { Match, Replies } from '../../shared/replies';
import type { Request } from '../../shared/requests';
import type { Engine } from '../engine/engine';
import { findKey, findRow, neighbours } from '../engine/query/lookup';
import { readWholeNumber } from '../engine/query/ordered-fields';
import type { Version } from '../engine/query/version';
import { StoredRow } from '../engine/store/stored-row';
import { EVENTS, TRANSACTIONS } from '../kinds/evm/schema';
import { kinds } from './kinds';
import { select } from './queries';

const MATCH_KINDS = ['block', 'transaction', 'event'] as const;

export function resolve(engine: Engine, request: Request<'resolve'>): Promise<Replies['resolve']> {
  // Text copied from logs, tables and chats comes with line breaks, quotes and invisible marks.
  const text = request.text.replace(/[\s\p{Cf}"'`]/gu, '').replace(/^[#([]+|[\]),.;:]+$/g, '');
  const datasets = request.dataset === undefined ? engine.datasets : [engine.dataset(request.dataset)];
  return engine.scheduler.foreground(async () => {
    const matches: Match[] = [];
    for (const dataset of datasets) {
      await dataset.read(async (version) => {
        for (const row of await rowsNamed(version, text)) matches.push(toMatch(dataset.name, row));
      });
    }
    return { matches };
  });
}

async function rowsNamed(version: Version, text: string): Promise<StoredRow[]> {
  const key = kinds[version.schema.name].readKey(text);
  if (key)
    return (await findKey(version, key)).map(
      ({ segment, table, row }) => new StoredRow(segment.open(), table, row),
    );
  const position = text.split('-').map((part) => Number(readWholeNumber(part)));
  const isPosition = position.length <= MATCH_KINDS.length && position.every(Number.isSafeInteger);
  const row = isPosition ? findRow(version, position) : undefined;
  return row ? [row] : [];
}

function toMatch(dataset: string, row: StoredRow): Match {
  const [blockNumber, transactionIndex, logIndex] = row.key;
  const match: Match = { dataset, kind: MATCH_KINDS[row.table], blockNumber };
  const hash = row.bytes('hash');
  if (hash) match.hash = `0x${hash.toString('hex')}`;
  if (row.table >= TRANSACTIONS) match.transactionIndex = transactionIndex;
  if (row.table === EVENTS) match.logIndex = logIndex;
  return match;
}

function requireRow(version: Version, key: number[]): StoredRow {
  const row = findRow(version, key);
  if (row) return row;
  const { noun } = version.schema.tables[key.length - 1];
  throw new WakelineError(
    'NOT_FOUND',
    `The dataset "${version.record.name}" has no ${noun} ${key.join('-')}.`,
  );
}

export function block(
  engine: Engine,
  { dataset, number, offset, limit }: Request<'block'>,
): Promise<Replies['block']> {
  return select(engine, { dataset, query: `block:${number}` }, undefined, ({ version, kind }) => {
    const row = requireRow(version, [number]);
    return {
      block: kind.toBlock(row),
      transactions: row.children(offset, limit).map((child) => kind.toTransaction(child)),
      storedTransactions: row.countBelow(TRANSACTIONS),
      events: row.countBelow(EVENTS),
      ...neighbours(version, number),
    };
  });
}

export function transaction(
  engine: Engine,
  request: Request<'transaction'>,
): Promise<Replies['transaction']> {
  const { dataset, blockNumber, transactionIndex } = request;
  return select(engine, { dataset, query: `block:${blockNumber}` }, undefined, ({ version, kind }) => ({
    transaction: kind.toTransaction(requireRow(version, [blockNumber, transactionIndex])),
  }));
}

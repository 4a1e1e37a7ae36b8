import { WakelineError } from '../../shared/errors';
import type { Gaps, Match, Replies } from '../../shared/replies';
import type { Request } from '../../shared/requests';
import type { Engine } from '../engine/engine';
import { findRow, neighbours } from '../engine/query/lookup';
import type { Version } from '../engine/query/version';
import type { StoredRow } from '../engine/store/stored-row';
import { EVENTS, TRANSACTIONS } from '../kinds/chain/tables';
import type { Chain } from '../kinds/kind';
import { dialectOf, kinds } from './kinds';
import { select } from './selection';

export function resolve(engine: Engine, request: Request<'resolve'>): Promise<Replies['resolve']> {
  const datasets = request.dataset === undefined ? engine.datasets : [engine.dataset(request.dataset)];
  return engine.scheduler.foreground(async () => {
    const matches: Match[] = [];
    for (const dataset of datasets) {
      const found = await dataset.read((version) =>
        kinds[version.record.kind].resolve(version, request.text, dialectOf(version.record)),
      );
      for (const match of found) matches.push({ dataset: dataset.name, ...match });
    }
    return { matches };
  });
}

/** Answers from the row with this key, and tells whether its block's events are all there. */
function fromRow<T extends object>(
  engine: Engine,
  dataset: string,
  key: number[],
  answer: (row: StoredRow, chain: Chain, version: Version) => T,
): Promise<T & Gaps> {
  const { chain } = kinds[engine.dataset(dataset).schema.name];
  if (!chain) throw new WakelineError('NOT_FOUND', `"${dataset}" is a log, which has no blocks.`);
  return select(engine, { dataset, query: `block:${key[0]}` }, undefined, ({ version }) => {
    const row = findRow(version, key);
    if (row) return answer(row, chain, version);
    const { noun } = version.schema.tables[key.length - 1];
    throw new WakelineError('NOT_FOUND', `The dataset "${dataset}" has no ${noun} ${key.join('-')}.`);
  });
}

export function block(
  engine: Engine,
  { dataset, number, offset, limit }: Request<'block'>,
): Promise<Replies['block']> {
  return fromRow(engine, dataset, [number], (row, chain, version) => ({
    block: chain.toBlock(row),
    transactions: row.children(offset, limit).map((each) => chain.toTransaction(each)),
    storedTransactions: row.countBelow(TRANSACTIONS),
    events: row.countBelow(EVENTS),
    ...neighbours(version, number),
  }));
}

export function transaction(
  engine: Engine,
  request: Request<'transaction'>,
): Promise<Replies['transaction']> {
  const { dataset, blockNumber, transactionIndex } = request;
  return fromRow(engine, dataset, [blockNumber, transactionIndex], (row, chain) => ({
    transaction: chain.toTransaction(row),
  }));
}

// The store as plain maps, and every answer as a plain scan of them.
import type { EvmEvent } from '../../../src/shared/evm';
import { LABELS, type Delivery } from './chain';

const tallyBy = <T>(items: T[], keyOf: (item: T) => string) => {
  const counts: Record<string, number> = {};
  for (const item of items) counts[keyOf(item)] = (counts[keyOf(item)] ?? 0) + 1;
  return counts;
};

export class NaiveStore {
  readonly blocks = new Map<number, { hash?: string; time?: number; isWhole?: boolean }>();
  readonly transactions = new Map<string, string | undefined>();
  private readonly logs = new Map<string, Delivery['logs'][number]>();

  add(deliveries: Delivery[]) {
    for (const { block, header, logs, isWhole } of deliveries) {
      if (!header && logs.length === 0) continue;
      const known = this.blocks.get(block) ?? {};
      known.hash ??= header?.hash ?? logs[0].blockHash;
      known.time ??= header?.timestamp;
      known.isWhole ||= isWhole;
      this.blocks.set(block, known);
      for (const log of logs) {
        const transaction = `${block}-${log.transactionIndex}`;
        const id = `${transaction}-${log.logIndex}`;
        this.transactions.set(transaction, this.transactions.get(transaction) ?? log.transactionHash);
        this.logs.set(id, { ...log, address: log.address ?? this.logs.get(id)?.address });
      }
    }
  }

  drop(isDropped: (block: number) => boolean) {
    for (const rows of [this.blocks, this.transactions, this.logs] as Map<unknown, unknown>[])
      for (const key of rows.keys()) if (isDropped(parseInt(String(key)))) rows.delete(key);
  }

  /** Oldest first. */
  events(): EvmEvent[] {
    return [...this.logs]
      .map(([id, { blockNumber, transactionIndex, logIndex, address, topics, data }]) => {
        const { hash, time } = this.blocks.get(blockNumber)!;
        const transaction = `${blockNumber}-${transactionIndex}`;
        const transactionHash = this.transactions.get(transaction) ?? null;
        return {
          id,
          time: time === undefined ? null : new Date(time * 1000).toISOString(),
          type: topics[0] ?? '(anonymous)',
          label: LABELS[topics[0]] ?? '(anonymous)',
          case: transactionHash ?? transaction,
          blockNumber,
          blockHash: hash ?? null,
          transactionHash,
          transactionIndex,
          logIndex,
          address: address ?? null,
          topics,
          data,
        };
      })
      .sort((a, b) => a.blockNumber - b.blockNumber || a.logIndex - b.logIndex);
  }

  /** Each block between the first and the last stored that did not come whole. */
  missingBlocks() {
    const numbers = [...this.blocks.keys()];
    const missing: number[] = [];
    for (let block = Math.min(...numbers); block <= Math.max(...numbers); block++) {
      if (!this.blocks.get(block)?.isWhole) missing.push(block);
    }
    return missing;
  }
}

export function naiveDays(events: EvmEvent[]) {
  const dated = events.filter(({ time }) => time !== null);
  const dayOf = ({ time }: EvmEvent) => time!.slice(0, 10);
  const days = Object.entries(tallyBy(dated, dayOf)).map(([day, count]) => ({
    day,
    events: count,
    types: tallyBy(
      dated.filter((event) => dayOf(event) === day),
      ({ type }) => type,
    ),
  }));
  return { days, undated: events.length - dated.length };
}

export function naiveGraph(events: EvmEvent[]) {
  const traces = [...new Set(events.map((event) => event.case))].map((id) =>
    events.filter((event) => event.case === id).map(({ type }) => type),
  );
  const starts = tallyBy(traces, (trace) => trace[0]);
  const ends = tallyBy(traces, (trace) => trace.at(-1)!);
  const nodes = Object.entries(tallyBy(events, ({ type }) => type)).map(([type, count]) => [
    type,
    { count, starts: starts[type] ?? 0, ends: ends[type] ?? 0 },
  ]);
  const pairs = traces.flatMap((trace) => trace.slice(1).map((type, at) => `${trace[at]}>${type}`));
  return {
    events: events.length,
    cases: traces.length,
    nodes: Object.fromEntries(nodes),
    edges: tallyBy(pairs, String),
  };
}

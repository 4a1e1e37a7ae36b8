import type { Range } from '../../shared/ranges';
import type { DatasetSummary, ImportReport, Replies, RowCounts } from '../../shared/replies';
import { facts, table } from './table';

// How each reply reads without --json.

const RANGES_SHOWN = 5;
const TYPES_SHOWN_PER_DAY = 3;

export function describeRanges(ranges: readonly Range[]): string {
  const shown = ranges.slice(0, RANGES_SHOWN).map(([from, to]) => (from === to ? from : `${from}..${to}`));
  const more = ranges.length - shown.length;
  return `${shown.join(', ') || 'none'}${more > 0 ? ` and ${more} more` : ''}`;
}

function describeBytes(bytes: number): string {
  return bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

function describeRows({ blocks, transactions, events }: RowCounts): string {
  return `${blocks} blocks, ${transactions} transactions, ${events} events`;
}

export function datasetsView(datasets: DatasetSummary[]): string[] {
  return table(datasets, {
    DATASET: (dataset) => dataset.name,
    KIND: (dataset) => (dataset.generated ? `${dataset.kind} (generated)` : dataset.kind),
    CHAIN: (dataset) => dataset.chainId,
    FIRST: (dataset) => dataset.firstBlock,
    LAST: (dataset) => dataset.lastBlock,
    BLOCKS: (dataset) => dataset.blocks,
    TRANSACTIONS: (dataset) => dataset.transactions,
    EVENTS: (dataset) => dataset.events,
    SIZE: (dataset) => describeBytes(dataset.bytes),
  });
}

export function matchesView({ matches }: Replies['resolve']): string[] {
  if (matches.length === 0) return [];
  return table(matches, {
    DATASET: (match) => match.dataset,
    KIND: (match) => match.kind,
    BLOCK: (match) => match.blockNumber,
    TX: (match) => match.transactionIndex,
    HASH: (match) => match.hash,
  });
}

export function blockView(reply: Replies['block']): string[] {
  return [
    ...facts({ ...reply.block, storedTransactions: reply.storedTransactions, storedEvents: reply.events }),
    '',
    ...table(reply.transactions, {
      TX: (transaction) => transaction.transactionIndex,
      HASH: (transaction) => transaction.hash,
      FROM: (transaction) => transaction.from,
      TO: (transaction) => transaction.to,
      EVENTS: (transaction) => transaction.events,
    }),
  ];
}

export function eventsView({ events }: Replies['events']): string[] {
  return table(events, {
    ID: (event) => event.id,
    TIME: (event) => event.time,
    TYPE: (event) => event.label,
    ADDRESS: (event) => event.address,
    CASE: (event) => event.case,
  });
}

export function daysView({ days, undated, labels }: Replies['days']): string[] {
  const rows = undated > 0 ? [...days, { day: '(undated)', events: undated, types: {} }] : days;
  return table(rows, {
    DAY: ({ day }) => day,
    EVENTS: ({ events }) => events,
    'TOP TYPES': ({ types }) =>
      Object.entries<number>(types)
        .sort((a, b) => b[1] - a[1])
        .slice(0, TYPES_SHOWN_PER_DAY)
        .map(([type, count]) => `${labels[type] ?? type} ${count}`)
        .join(', '),
  });
}

export function graphView({ events, cases, nodes, edges }: Replies['dfg']): string[] {
  const labels = new Map(nodes.map(({ type, label }) => [type, label]));
  return [
    `${events} events in ${cases} cases`,
    '',
    ...table(nodes, {
      TYPE: (node) => node.label,
      COUNT: (node) => node.count,
      STARTS: (node) => node.starts,
      ENDS: (node) => node.ends,
    }),
    '',
    ...table(edges, {
      FROM: (edge) => labels.get(edge.from),
      TO: (edge) => labels.get(edge.to),
      COUNT: (edge) => edge.count,
      'MEAN SECONDS': (edge) => Number(edge.meanSeconds.toFixed(3)),
    }),
  ];
}

export function statsView(stats: Replies['stats']): string[] {
  const { kind, events, cases, types, relations, directlyFollows, blocks, transactions } = stats;
  const coverage = Object.entries(stats.coverage).map(([name, ranges]): [string, string] => [
    `${name} covered`,
    describeRanges(ranges),
  ]);
  return facts({
    kind,
    events,
    cases,
    types,
    relations,
    'directly follows': directlyFollows,
    blocks,
    transactions,
    size: describeBytes(stats.bytes),
    ...Object.fromEntries(coverage),
  });
}

export function importView({
  dataset,
  files,
  added,
  total,
  hash,
}: ImportReport & { hash?: string }): string[] {
  return facts({
    dataset,
    files: files || null,
    added: describeRows(added),
    total: describeRows(total),
    'a hash to try': hash,
  });
}

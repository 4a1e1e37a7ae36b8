import type { Range } from '../../shared/ranges';
import type { DatasetSummary, ImportReport, Replies, RowCounts } from '../../shared/replies';
import { facts, sparseTable, table } from './table';

// How each reply reads without --json.

const RANGES_SHOWN = 5;
const TYPES_SHOWN_PER_DAY = 3;
const VALUES_SHOWN = 3;

export function describeRanges(ranges: readonly Range[]): string {
  const shown = ranges.slice(0, RANGES_SHOWN).map(([from, to]) => (from === to ? from : `${from}..${to}`));
  const more = ranges.length - shown.length;
  return `${shown.join(', ') || 'none'}${more > 0 ? ` and ${more} more` : ''}`;
}

/** An activity may be called `constructor`. */
export function labeller(labels: Record<string, string>): (type: string) => string {
  return (type) => (Object.hasOwn(labels, type) ? labels[type] : type);
}

function describeBytes(bytes: number): string {
  return bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

function describeRows({ blocks, transactions, events }: RowCounts): string {
  if (blocks === undefined) return `${events} events`;
  return `${blocks} blocks, ${transactions} transactions, ${events} events`;
}

export function datasetsView(datasets: DatasetSummary[]): string[] {
  return table(datasets, {
    DATASET: (dataset) => dataset.name,
    KIND: ({ kind, generated, keepsEvents }) =>
      `${kind}${generated ? ' (generated)' : ''}${keepsEvents ? '' : ' (counters only)'}`,
    CHAIN: (dataset) => dataset.chainId,
    FIRST: (dataset) => dataset.firstBlock ?? dataset.firstTime?.split('T')[0],
    LAST: (dataset) => dataset.lastBlock ?? dataset.lastTime?.split('T')[0],
    BLOCKS: (dataset) => dataset.blocks,
    TRANSACTIONS: (dataset) => dataset.transactions,
    EVENTS: (dataset) => dataset.events,
    SIZE: (dataset) => describeBytes(dataset.bytes),
    ZONE: (dataset) => dataset.zone,
  });
}

export function matchesView({ matches }: Replies['resolve']): string[] {
  if (matches.length === 0) return [];
  return sparseTable(matches, {
    DATASET: (match) => match.dataset,
    KIND: (match) => match.kind,
    BLOCK: (match) => match.blockNumber,
    TX: (match) => match.transactionIndex,
    HASH: (match) => match.hash,
    CASE: (match) => match.case,
    ID: (match) => match.id,
    TIME: (match) => match.time,
    TYPE: (match) => match.label,
  });
}

export function blockView(reply: Replies['block']): string[] {
  return [
    ...facts({ ...reply.block, storedTransactions: reply.storedTransactions, storedEvents: reply.events }),
    '',
    ...sparseTable(reply.transactions, {
      TX: (transaction) => transaction.transactionIndex,
      HASH: (transaction) => transaction.hash ?? '-',
      TYPE: (transaction) => ('fee' in transaction ? transaction.type : null),
      FROM: (transaction) => transaction.from ?? '-',
      TO: (transaction) => ('to' in transaction ? (transaction.to ?? '-') : null),
      EVENTS: (transaction) => transaction.events,
    }),
  ];
}

function describeValues(values: object): string {
  const word = (value: unknown): string =>
    typeof value === 'string' && /^[^\s"=]+$/.test(value) ? value : JSON.stringify(value);
  return Object.entries(values)
    .map(([name, value]) => `${word(name)}=${word(value)}`)
    .join(' ');
}

export function eventsView({ events }: Replies['events']): string[] {
  if (events.length === 0) return [];
  return sparseTable(events, {
    ID: (event) => event.id,
    START: (event) => ('start' in event ? event.start : null),
    TIME: (event) => event.time ?? '-',
    TYPE: (event) => event.label,
    ADDRESS: (event) => ('address' in event ? (event.address ?? '-') : null),
    CASE: (event) => event.case,
    ATTRIBUTES: (event) => ('attributes' in event && describeValues(event.attributes)) || null,
    ARGUMENTS: (event) => ('args' in event && describeValues(event.args ?? {})) || null,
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
        .map(([type, count]) => `${labeller(labels)(type)} ${count}`)
        .join(', '),
  });
}

export function statsView(stats: Replies['stats']): string[] {
  const { kind, events, cases, types, relations, directlyFollows, blocks, transactions } = stats;
  const coverage = Object.entries(stats.coverage ?? {}).map(([name, ranges]): [string, string] => [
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

export function exportView({ path, format, events, bytes }: Replies['export']): string[] {
  return [`Wrote ${path}: ${format}, ${events} events, ${describeBytes(bytes)}.`];
}

export function previewView(preview: Replies['preview']): string[] {
  if (preview.kind !== 'log') return facts({ kind: preview.kind });
  const { kind, format, encoding, sheets, sheet, columns, rows, mapping, timeFormats } = preview;
  return [
    ...facts({
      kind,
      format,
      encoding,
      sheets: sheets?.join(', '),
      sheet,
      case: mapping.case ?? '(choose with --case)',
      activity: mapping.activity?.join(' + ') ?? '(choose with --activity)',
      time: mapping.time ?? '(choose with --time)',
      start: mapping.start,
      'time format': timeFormats.map((fit) => `${fit.format} (${fit.example})`).join(' or ') || null,
    }),
    '',
    // A column a line, since a log may have hundreds.
    ...table([...columns.keys()], {
      COLUMN: (at) => columns[at],
      'FIRST VALUES': (at) =>
        [...new Set(rows.map((row) => row[at]).filter(Boolean))].slice(0, VALUES_SHOWN).join(' | '),
    }),
  ];
}

export function settingsView({ dataset }: Replies['configure']): string[] {
  return facts({
    dataset: dataset.name,
    zone: dataset.zone,
    'raw log': dataset.keepsEvents ? 'kept' : 'off',
    'late events': dataset.lateEvents || null,
  });
}

export function undoView({ dataset, removed, restored }: Replies['undo']): string[] {
  return facts({ dataset: dataset.name, removed, restored: restored || null, 'events left': dataset.events });
}

import { inUnits } from '../../../shared/amounts';
import type { EvmEvent } from '../../../shared/evm';
import type { Attribute, LogEvent } from '../../../shared/log';
import type { Event } from '../../../shared/replies';
import type { StarknetEvent } from '../../../shared/starknet';
import type { Decoding, ExportSource } from '../export-source';
import { distinctNames } from './names';

export type Value = string | number | boolean | null;
/** `time` is held to the microsecond, which every reader of Parquet takes. */
export type ColumnType = 'text' | 'integer' | 'number' | 'boolean' | 'time' | 'nanosecond time';

export interface Column<Row = Event> {
  name: string;
  type: ColumnType;
  /** Its text may be an integer too wide for a number. */
  hasIntegers?: true;
  // A method, so that a kind's columns pass for columns of any event.
  of(event: Row): Value;
}

/** Events as flat rows. */
export interface Table {
  /** Those that every dataset of the kind has, under the names that its importer reads. */
  fixed: Column[];
  /** A log's own columns, under their own names, or decoded arguments. */
  attributes: Column[];
}

/** A column met a value that its type cannot hold and has taken a wider one, so the file must be begun again. */
export class ColumnWidened extends Error {}

const MOST_ARGUMENT_COLUMNS = 16;

export const ID_COLUMN = 'wakeline:id';
export const START_COLUMN = 'wakeline:start';

function column<Row>(name: string, type: ColumnType, of: (event: Row) => Value | undefined): Column<Row> {
  return { name, type, of: (event) => of(event) ?? null };
}

function chainColumns<Row extends EvmEvent | StarknetEvent>(own: Column<Row>[]): Column<Row>[] {
  return [
    column('block_number', 'integer', (event) => event.blockNumber),
    column('block_hash', 'text', (event) => event.blockHash),
    column('block_timestamp', 'time', (event) => event.time),
    column('transaction_index', 'integer', (event) => event.transactionIndex),
    column('transaction_hash', 'text', (event) => event.transactionHash),
    ...own,
    column('case', 'text', (event) => event.case || null),
    column('activity', 'text', (event) => event.label),
  ];
}

function evmColumns(): Column<EvmEvent>[] {
  return chainColumns([
    column('log_index', 'integer', (event) => event.logIndex),
    column('address', 'text', (event) => event.address),
    ...[0, 1, 2, 3].map((at) => column<EvmEvent>(`topic${at}`, 'text', (event) => event.topics[at])),
    column('data', 'text', (event) => event.data),
  ]);
}

/** The most frequent arguments have a column each, and the rest share one as JSON. */
function decodedColumns({ argumentNames, tokens }: Decoding): Column<EvmEvent>[] {
  const own = new Set(argumentNames.slice(0, MOST_ARGUMENT_COLUMNS));
  const columns = [...own].map((name): Column<EvmEvent> => ({
    hasIntegers: true,
    ...column<EvmEvent>(`arg.${name}`, 'text', ({ args }) => {
      const value = args && Object.hasOwn(args, name) ? args[name] : undefined;
      return typeof value === 'string' ? value : JSON.stringify(value);
    }),
  }));
  if (argumentNames.length > own.size) {
    const rest = column<EvmEvent>('other_args', 'text', ({ args = {} }) => {
      const others = Object.entries(args).filter(([name]) => !own.has(name));
      return others.length > 0 ? JSON.stringify(Object.fromEntries(others)) : null;
    });
    columns.push(rest);
  }
  if (tokens.length === 0) return columns;

  const byAddress = new Map(tokens.map((token) => [token.address, token]));
  const tokenOf = ({ address, tokenAmounts }: EvmEvent): Decoding['tokens'][number] | undefined =>
    tokenAmounts?.length === 1 ? byAddress.get(address ?? '') : undefined;
  return [
    ...columns,
    column('amount', 'text', (event) => {
      const token = tokenOf(event);
      return token && inUnits(event.args?.[event.tokenAmounts?.[0] ?? ''] as string, token.decimals);
    }),
    column('symbol', 'text', (event) => tokenOf(event)?.symbol),
  ];
}

/** An event has any number of keys and data words, so each list is one cell, with a space between felts. */
function starknetColumns(): Column<StarknetEvent>[] {
  return chainColumns([
    column('event_index', 'integer', (event) => event.eventIndex),
    column('address', 'text', (event) => event.address),
    column('selector', 'text', (event) => event.keys[0]),
    column('keys', 'text', (event) => event.keys.join(' ')),
    column('data', 'text', (event) => event.data.join(' ')),
  ]);
}

const CHAIN_COLUMNS = { evm: evmColumns, starknet: starknetColumns };

function logColumns(hasStarts: boolean): Column<LogEvent>[] {
  return [
    column(ID_COLUMN, 'text', (event) => event.id),
    column('case', 'text', (event) => event.case),
    column('activity', 'text', (event) => event.type),
    column('time', 'time', (event) => event.time),
    ...(hasStarts ? [column<LogEvent>(START_COLUMN, 'time', (event) => event.start)] : []),
  ];
}

function attributeColumn({ name, type }: Attribute): Column<LogEvent> {
  // A column may be called `constructor`.
  return column(name, type, ({ attributes }) => (Object.hasOwn(attributes, name) ? attributes[name] : null));
}

export function tableOf({ dataset, hasStarts, decoding }: ExportSource): Table {
  if (dataset.kind !== 'log')
    return { fixed: CHAIN_COLUMNS[dataset.kind](), attributes: decoding ? decodedColumns(decoding) : [] };
  return { fixed: logColumns(hasStarts), attributes: dataset.attributes.map(attributeColumn) };
}

/** The columns side by side. Names differ by more than letter case, which SQL engines ignore. */
export function flatten({ fixed, attributes }: Table): { names: string[]; columns: Column[] } {
  const fixedNames = fixed.map(({ name }) => name);
  const attributeNames = distinctNames(
    attributes.map(({ name }) => name),
    [...fixedNames, START_COLUMN],
    (name) => name.toLowerCase(),
  );
  return { names: [...fixedNames, ...attributeNames], columns: [...fixed, ...attributes] };
}

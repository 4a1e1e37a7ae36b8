import type { EvmEvent } from '../../../shared/evm';
import type { Attribute, LogEvent } from '../../../shared/log';
import type { Event } from '../../../shared/replies';
import type { StarknetEvent } from '../../../shared/starknet';
import type { ExportSource } from '../export-source';
import { distinctNames } from './names';

export type Value = string | number | boolean | null;
/** `time` is held to the microsecond, which every reader of Parquet takes. */
export type ColumnType = 'text' | 'integer' | 'number' | 'boolean' | 'time' | 'nanosecond time';

export interface Column<Row = Event> {
  name: string;
  type: ColumnType;
  // A method, so that a kind's columns pass for columns of any event.
  of(event: Row): Value;
}

/** Events as flat rows. */
export interface Table {
  /** Those that every dataset of the kind has, under the names that its importer reads. */
  fixed: Column[];
  /** A log's own columns, under their own names. */
  attributes: Column[];
}

/** A column met a value that its type cannot hold and has taken a wider one, so the file must be begun again. */
export class ColumnWidened extends Error {}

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

export function tableOf({ dataset, hasStarts }: ExportSource): Table {
  if (dataset.kind !== 'log') return { fixed: CHAIN_COLUMNS[dataset.kind](), attributes: [] };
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

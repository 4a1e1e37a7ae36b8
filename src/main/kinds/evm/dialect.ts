import type { DatasetRecord } from '../../engine/query/record';
import { addressBookOf } from '../address-book';
import { eventTypes } from '../chain/types';
import type { Dialect } from '../kind';
import { hexListing } from '../listing';
import { catalogOf } from './abi/catalog';
import { abisOf } from './abi/definition';
import { HASH } from './hex-fields';
import { toEvent } from './records';
import { EVENTS, evmSchema, TOPICS, TRANSACTIONS } from './schema';
import { evmViews } from './view';
import { evmVocabulary } from './vocabulary';

const LISTED = new Map([
  ['type', hexListing(evmSchema.type)],
  ...['address', ...TOPICS].map((column) => [column, hexListing({ table: EVENTS, column })] as const),
  ...['from', 'to'].map((column) => [`tx.${column}`, hexListing({ table: TRANSACTIONS, column })] as const),
]);

function build(record: DatasetRecord): Dialect {
  const catalog = catalogOf(abisOf(record));
  const types = eventTypes({
    ref: evmSchema.type,
    noun: 'first topic',
    syntax: HASH,
    show: (hex) => `0x${hex}`,
    labels: () => catalog.labels,
  });
  const names = { types, catalog, book: addressBookOf(record) };
  return {
    vocabulary: evmVocabulary(names, record.zone),
    attributes: [],
    listed: LISTED,
    ...evmViews(names),
    toEvent: (row) => toEvent(row, names),
  };
}

const UNANNOTATED = {};
/** A record is new with each commit, while its annotations stay the same object. */
const built = new WeakMap<object, Map<string, Dialect>>();

function cached(record: DatasetRecord): Dialect {
  const { annotations = UNANNOTATED, zone } = record;
  const byZone = built.get(annotations) ?? new Map<string, Dialect>();
  const dialect = byZone.get(zone) ?? build(record);
  built.set(annotations, byZone.set(zone, dialect));
  return dialect;
}

/** Built at its first use, since a look-up of a hash needs no ABI. */
export function evmDialect(record: DatasetRecord): Dialect {
  return new Proxy({} as Dialect, { get: (_, member) => cached(record)[member as keyof Dialect] });
}

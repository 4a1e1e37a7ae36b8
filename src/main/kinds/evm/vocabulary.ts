import { badQuery } from '../../../shared/query/tokens';
import type { Field, Vocabulary } from '../../engine/query/bind';
import { numberField, timeField } from '../../engine/query/ordered-fields';
import { anyOf, EVERYTHING, type Predicate } from '../../engine/query/predicate';
import { KEY, type ColumnRef } from '../../engine/store/schema';
import { ARGUMENT_NAMES, argumentField } from './arguments';
import { ADDRESS, BYTES, HASH, hexDigits, hexField, startsWith, WORD } from './hex-fields';
import { ANONYMOUS, knownLabels, LABEL_DIGITS } from './labels';
import { BLOCKS, EVENTS, evmSchema, TOPICS, TRANSACTIONS } from './schema';

const ofEvent = (column: string): ColumnRef => ({ table: EVENTS, column });
const ofTransaction = (column: string): ColumnRef => ({ table: TRANSACTIONS, column });
const BLOCK_HASH: ColumnRef = { table: BLOCKS, column: 'hash' };
const TYPE = evmSchema.type;

function typesLabelled(matches: (label: string) => boolean): Predicate[] {
  const values = [...knownLabels()]
    .filter(([, label]) => matches(label))
    .map(([hex]) => Buffer.from(hex, 'hex'));
  const anonymous: Predicate[] = matches(ANONYMOUS)
    ? [{ op: 'not', operand: { op: 'present', ref: TYPE } }]
    : [];
  return values.length > 0 ? [{ op: 'oneOf', ref: TYPE, values }, ...anonymous] : anonymous;
}

/** Types whose label is the start of their topic. */
function typesAbbreviated(text: string): Predicate[] {
  const digits = /^0x/i.test(text) ? hexDigits(text) : undefined;
  return digits?.length === LABEL_DIGITS ? [startsWith(TYPE, [digits])] : [];
}

export const typeField: Field = (term) => {
  if (term.op === 'has') return EVERYTHING;
  if (term.op === 'range') throw badQuery('"type" takes a name or a first topic, but no range.');
  const { op, value } = term;
  if (op === 'equals' && typesAbbreviated(value).length > 0) return anyOf(typesAbbreviated(value));
  if (/^0x/i.test(value) || HASH.read(value)) return hexField(TYPE, HASH)(term);
  if (op === 'prefix' && value === '') return EVERYTHING;
  return anyOf(typesLabelled((label) => (op === 'equals' ? label === value : label.startsWith(value))));
};

const hashField = hexField(ofTransaction('hash'), HASH);

/** A transaction whose hash is unknown goes by `BLOCK-TX`. */
export const transactionField: Field = (term) => {
  if (term.op === 'has') return EVERYTHING;
  const position = term.op === 'equals' ? /^(\d+)-(\d+)$/.exec(term.value) : null;
  if (!position) return hashField(term);
  const operands = [BLOCKS, TRANSACTIONS].map((table) =>
    numberField({ table, column: KEY })({ op: 'equals', field: term.field, value: position[table + 1] }),
  );
  return { op: 'and', operands };
};

/** A bare word is an event's label in any letter case, or an address or hash wherever it stands. */
function words(text: string): Predicate {
  const holding = (ref: ColumnRef, value: Buffer | undefined): Predicate[] =>
    value ? [{ op: 'oneOf', ref, values: [value] }] : [];
  const address = ADDRESS.read(text);
  const hash = HASH.read(text);
  const topic = address || hash ? WORD.read(text) : undefined;
  const word = text.toLowerCase();
  return anyOf([
    ...typesLabelled((label) => [word, `(${word})`].includes(label.toLowerCase())),
    ...typesAbbreviated(text),
    ...holding(ofEvent('address'), address),
    ...TOPICS.flatMap((column) => holding(ofEvent(column), topic)),
    ...holding(ofTransaction('hash'), hash),
    ...holding(BLOCK_HASH, hash),
  ]);
}

export function evmVocabulary(zone: string): Vocabulary {
  const fields = {
    type: typeField,
    time: timeField(evmSchema, zone),
    address: hexField(ofEvent('address'), ADDRESS),
    ...Object.fromEntries(TOPICS.map((column) => [column, hexField(ofEvent(column), WORD)])),
    data: hexField(ofEvent('data'), BYTES),
    block: numberField({ table: BLOCKS, column: KEY }),
    blockHash: hexField(BLOCK_HASH, HASH),
    tx: hashField,
    txIndex: numberField(ofTransaction(KEY)),
    'tx.from': hexField(ofTransaction('from'), ADDRESS),
    'tx.to': hexField(ofTransaction('to'), ADDRESS),
    logIndex: numberField(ofEvent(KEY)),
    ...Object.fromEntries(ARGUMENT_NAMES.map((name) => [`arg.${name}`, argumentField(name)])),
  };
  return { fields: new Map(Object.entries(fields)), words };
}

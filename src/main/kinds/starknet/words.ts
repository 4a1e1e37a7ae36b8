// The values of an event that have no column of their own: data words, and the arguments of token events.
import type { Field } from '../../engine/query/bind';
import { columnDimension, mapDimension, switchDimension, type Dimension } from '../../engine/query/dimension';
import { allOf, anyOf, type Predicate } from '../../engine/query/predicate';
import { valueTest } from '../../engine/query/verdicts';
import type { ColumnRef } from '../../engine/store/schema';
import { hexField } from '../chain/hex-field';
import { ofEvent } from '../chain/tables';
import { FELT, FELT_BYTES, feltAt } from './felt';
import { DATA, KEYS, starknetSchema } from './schema';
import { selectorOf } from './selectors';

const NAMED_DATA_WORDS = 8;
const ARGUMENTS = { Transfer: ['from', 'to'], Approval: ['owner', 'spender'] };

/** A value that can be asked for, and can be the case. */
export interface Word {
  field: Field;
  dimension(): Dimension;
}

/** Of a column of felts that are stored end to end. */
function wordPasses(ref: ColumnRef, position: number, passes: (felt: Buffer | null) => boolean): Predicate {
  return { op: 'passes', ref, test: (felts) => passes(feltAt(felts, position)) };
}

export function columnWord(ref: ColumnRef): Word {
  return { field: hexField(ref, FELT), dimension: () => columnDimension(ref) };
}

function dataWord(position: number): Word {
  return {
    field: (term) => wordPasses(DATA, position, valueTest(hexField(DATA, FELT)(term))),
    dimension: () => mapDimension(columnDimension(DATA), (data) => feltAt(data, position)),
  };
}

export const anyDataWord: Field = (term) => {
  const passes = valueTest(hexField(DATA, FELT)(term));
  const test = (data: Buffer): boolean => {
    for (let at = 0; at < data.length / FELT_BYTES; at++) if (passes(feltAt(data, at))) return true;
    return false;
  };
  return { op: 'passes', ref: DATA, test };
};

/** Older contracts put these arguments in the data, and newer ones in the keys. */
function argument(event: string, position: number): Word {
  const layouts = (): { when: Predicate; word: Word }[] => {
    const isEvent: Predicate = { op: 'oneOf', ref: starknetSchema.type, values: [selectorOf(event)] };
    const hasKeys: Predicate = { op: 'present', ref: ofEvent(KEYS[1]) };
    return [
      { when: allOf(isEvent, hasKeys), word: columnWord(ofEvent(KEYS[position + 1])) },
      { when: allOf(isEvent, { op: 'not', operand: hasKeys }), word: dataWord(position) },
    ];
  };
  return {
    field: (term) => anyOf(layouts().map(({ when, word }) => allOf(when, word.field(term)))),
    dimension: () => switchDimension(layouts().map(({ when, word }) => ({ when, use: word.dimension() }))),
  };
}

/** By field name. */
export const DERIVED_WORDS: [string, Word][] = [
  ...Array.from({ length: NAMED_DATA_WORDS }, (_, at): [string, Word] => [`data${at}`, dataWord(at)]),
  ...Object.entries(ARGUMENTS).flatMap(([event, names]) =>
    names.map((name, at): [string, Word] => [`arg.${name}`, argument(event, at)]),
  ),
];

import type { Field } from '../../engine/query/bind';
import { numberField } from '../../engine/query/ordered-fields';
import { EVERYTHING, type Predicate } from '../../engine/query/predicate';
import { KEY, type ColumnRef } from '../../engine/store/schema';
import { hexField, type HexSyntax } from './hex-field';
import { BLOCK_HASH, BLOCKS, ofTransaction, TRANSACTION_HASH, TRANSACTIONS } from './tables';

/** The fields that find an event by its block and transaction. */
export function placeFields(hash: HexSyntax): Record<string, Field> {
  return {
    block: numberField({ table: BLOCKS, column: KEY }),
    blockHash: hexField(BLOCK_HASH, hash),
    tx: hexField(TRANSACTION_HASH, hash),
    txIndex: numberField(ofTransaction(KEY)),
  };
}

/** A transaction goes by its hash, or by `BLOCK-TX`. */
export function transactionField(hash: HexSyntax): Field {
  return (term) => {
    if (term.op === 'has') return EVERYTHING;
    const position = term.op === 'equals' ? /^(\d+)-(\d+)$/.exec(term.value) : null;
    if (!position) return hexField(TRANSACTION_HASH, hash)(term);
    const operands = [BLOCKS, TRANSACTIONS].map((table) =>
      numberField({ table, column: KEY })({ op: 'equals', field: term.field, value: position[table + 1] }),
    );
    return { op: 'and', operands };
  };
}

/** One test for each column, or none without a value. */
export function holding(refs: ColumnRef[], value: Buffer | undefined): Predicate[] {
  return value ? refs.map((ref) => ({ op: 'oneOf', ref, values: [value] })) : [];
}

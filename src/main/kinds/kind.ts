import type { EvmBlock, EvmEvent, EvmTransaction } from '../../shared/evm';
import type { NameType } from '../engine/mining/charts';
import type { Vocabulary } from '../engine/query/bind';
import type { Schema } from '../engine/store/schema';
import type { StoredRow } from '../engine/store/stored-row';

/** All that differs between one sort of data and another. */
export interface Kind {
  schema: Schema;
  vocabulary: Vocabulary;
  nameType: NameType;
  /** The key that a pasted text stands for, if it looks like one. */
  readKey(text: string): Buffer | undefined;
  toBlock(row: StoredRow): EvmBlock;
  toTransaction(row: StoredRow): EvmTransaction;
  toEvent(row: StoredRow): EvmEvent;
}

import type { Kind } from '../kind';
import { HASH } from './hex-fields';
import { nameType } from './labels';
import { toBlock, toEvent, toTransaction } from './records';
import { evmSchema } from './schema';
import { evmVocabulary } from './vocabulary';

export const evm: Kind = {
  schema: evmSchema,
  vocabulary: evmVocabulary,
  nameType,
  readKey: (text) => HASH.read(text),
  toBlock,
  toTransaction,
  toEvent,
};

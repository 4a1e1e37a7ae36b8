import { WakelineError } from '../../../shared/errors';
import { readWholeNumber } from '../../engine/query/intervals';
import { chainResolver } from '../chain/resolve';
import type { Kind } from '../kind';
import { evmDialect } from './dialect';
import { HASH } from './hex-fields';
import { toBlock, toTransaction } from './records';
import { evmSchema } from './schema';

function toChainFact(id: number | string): string {
  const number = Number(readWholeNumber(String(id)));
  if (Number.isSafeInteger(number) && number > 0) return String(number);
  throw new WakelineError('BAD_REQUEST', `An EVM chain's id is a whole number from 1 on, not "${id}".`);
}

export const evm: Kind = {
  name: 'evm',
  schema: evmSchema,
  dialect: evmDialect,
  resolve: chainResolver(HASH, (hex) => `0x${hex}`),
  chain: { toBlock, toTransaction, toChainFact, toChainId: Number },
};

// What JSON-RPC answers, on any chain, where a dataset lacks what a call needs.
import type { Range } from '../../../shared/ranges';
import type { Version } from '../../engine/query/version';
import { CHAIN_ID } from '../../kinds/chain/tables';
import { nameBlocks } from './chain-bounds';
import { RpcError } from './json-rpc';

/** EIP-1474's "resource not found". Clients do not retry it. */
export const NOT_STORED = -32001;

export function notStored({ record }: Version, what: string, gaps: Range[]): RpcError {
  return new RpcError(NOT_STORED, `the dataset "${record.name}" lacks ${what} ${nameBlocks(gaps)}`, { gaps });
}

export function chainIdOf({ record }: Version): string {
  if (CHAIN_ID in record.facts) return record.facts[CHAIN_ID];
  throw new RpcError(NOT_STORED, `the dataset "${record.name}" has no chain id: import with --chain-id`);
}

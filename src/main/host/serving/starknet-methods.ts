import { findRow } from '../../engine/query/lookup';
import type { Version } from '../../engine/query/version';
import { chainFelt } from '../../kinds/starknet/chain-id';
import { feltOf } from '../../kinds/starknet/records';
import type { RpcMethods } from './json-rpc';
import { chainIdOf } from './not-stored';
import { getEvents } from './starknet-events';
import { starknetError } from './starknet-params';

const SPEC_VERSION = '0.10.2';

function headOf(version: Version): { block_hash: string | null; block_number: number } {
  const head = version.span && findRow(version, [version.span[1]]);
  if (!head) throw starknetError(32);
  return { block_hash: feltOf(head, 'hash'), block_number: head.key[0] };
}

export const starknetMethods: RpcMethods = {
  starknet_getEvents: getEvents,
  starknet_blockNumber: (_, { version }) => headOf(version).block_number,
  starknet_blockHashAndNumber: (_, { version }) => headOf(version),
  starknet_chainId: (_, { version }) => chainFelt(chainIdOf(version)),
  starknet_specVersion: () => SPEC_VERSION,
};

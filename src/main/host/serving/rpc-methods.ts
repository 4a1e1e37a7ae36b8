import { ethMethods } from './eth-methods';
import type { RpcMethods } from './json-rpc';
import { starknetMethods } from './starknet-methods';

/** By kind of dataset. */
export const rpcMethods: Record<string, RpcMethods | undefined> = {
  evm: ethMethods,
  starknet: starknetMethods,
};

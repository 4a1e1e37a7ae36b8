import { WakelineError } from '../../../shared/errors';
import { show } from '../evm/values';
import { isObject } from '../files/json-document';
import type { ChainSource } from './chain-source';
import { Unexpected, type Endpoint } from './endpoint';
import { EvmNode } from './evm-node';
import { getJson, ifServed, Portal } from './portal';
import { Rpc } from './rpc';
import { RpcError } from './rpc-error';
import { StarknetNode } from './starknet-node';

/** A dataset's URL, which may have been copied with the route of its stream. */
const DATASET_PATH = /(\/datasets\/[^/]+)(\/stream)?\/?$/;

/** Finds out what is at the URL. `contracts` are those to follow, or none for all. */
export async function connect(endpoint: Endpoint, contracts: string[]): Promise<ChainSource> {
  const { url } = endpoint;
  const isDataset = DATASET_PATH.test(url.pathname);
  url.pathname = url.pathname.replace(DATASET_PATH, '$1');
  let first: Error | undefined;
  for (const attempt of isDataset ? [asPortal, asNode] : [asNode, asPortal]) {
    try {
      return await attempt(endpoint, contracts);
    } catch (error) {
      if (!(error instanceof Unexpected)) throw error;
      first ??= error;
    }
  }
  const what = 'The URL is not that of an EVM node, a Starknet node or a portal dataset.';
  throw new WakelineError('SOURCE', `${what} ${first?.message}`);
}

async function asNode(endpoint: Endpoint, contracts: string[]): Promise<ChainSource> {
  const rpc = new Rpc(endpoint);
  const errors: RpcError[] = [];
  for (const method of ['eth_chainId', 'starknet_chainId', 'eth_blockNumber']) {
    const outcome = await rpc.settleOne(method);
    if (outcome instanceof RpcError) errors.push(outcome);
    else if (method === 'starknet_chainId') return new StarknetNode(rpc, contracts);
    else return new EvmNode(rpc, contracts, method === 'eth_chainId');
  }
  throw errors.find(({ isRefusal }) => !isRefusal) ?? new Unexpected(errors[0].message);
}

async function asPortal(endpoint: Endpoint, contracts: string[]): Promise<ChainSource> {
  const status = await ifServed(getJson(endpoint, 'status'));
  if (isObject(status) && typeof status.kind === 'string' && status.kind !== 'evm')
    throw new WakelineError(
      'SOURCE',
      `The dataset is of the kind ${show(status.kind)}. Only EVM datasets are streamed.`,
    );
  await getJson(endpoint, 'head');
  return new Portal(endpoint, contracts);
}

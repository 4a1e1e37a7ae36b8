import type { BlockId } from '../../../shared/chain';
import { WakelineError } from '../../../shared/errors';
import type { Range } from '../../../shared/ranges';
import type { Claim, Fact } from '../../engine/store/claims';
import { CHAIN_ID } from '../../kinds/evm/schema';
import { ADDRESS_BYTES, show, toCount, toHex } from '../evm/values';
import { isObject } from '../files/json-document';
import { NEAR_HEAD, type ChainSource, type Header, type Identity, type Stretch } from './chain-source';
import { EvmBlocks } from './evm-blocks';
import { EvmLogs } from './evm-logs';
import { inOrder } from './in-order';
import { NodeBlocks } from './node-blocks';
import { toHeader, toQuantity } from './replies';
import type { Rpc } from './rpc';
import { RpcError } from './rpc-error';

/** These call every block finalized, and yet revert to snapshots. */
const NO_FINALITY = /hardhat|ganache/i;
/** How far one server of several may lag. On a fast chain that is many blocks. */
const LAG_SECONDS = 300;
const MOST_NEAR_HEAD = 2048;

/** The contracts that are followed, as a claim names them and as a request does. None means all. */
export function evmContracts(given: string[]): { filter: Claim['filter']; addresses?: string[] } {
  const digits = given.map((address) => {
    const hex = toHex(address, ADDRESS_BYTES);
    if (!hex) throw new WakelineError('BAD_REQUEST', `${show(address)} is not an address (20 bytes of hex).`);
    return hex;
  });
  const address = [...new Set(digits)].sort();
  return address.length > 0
    ? { filter: { address }, addresses: address.map((hex) => `0x${hex}`) }
    : { filter: {} };
}

/** Of the outcome of `eth_chainId`. Nodes from before EIP-695 have none. */
export function chainIdFacts(outcome: unknown): Fact[] {
  const id = toCount(outcome);
  return id > 0 ? [{ name: CHAIN_ID, value: String(id) }] : [];
}

export class EvmNode implements ChainSource {
  readonly kind = 'evm';
  readonly filter: Claim['filter'];
  private readonly blocks: NodeBlocks;
  private readonly byBlock: EvmBlocks;
  private readonly byRange: EvmLogs | undefined;
  private hasFinality = true;
  private isOneServer = false;

  constructor(
    private readonly rpc: Rpc,
    contracts: string[],
    private readonly hasChainId: boolean,
  ) {
    const { filter, addresses } = evmContracts(contracts);
    this.filter = filter;
    this.blocks = new NodeBlocks(rpc, {
      call: (block, whole) => [
        'eth_getBlockByNumber',
        typeof block === 'number' ? toQuantity(block) : block,
        whole,
      ],
      toHeader: (json) => (json.hash === null ? undefined : toHeader(json)),
    });
    this.byBlock = new EvmBlocks(this.blocks, addresses);
    this.byRange = addresses && new EvmLogs(this.blocks, addresses, this.byBlock);
  }

  async identify(): Promise<Identity> {
    const chainId = await this.rpc.settleOne('eth_chainId');
    // A passing error must not let another chain in unchecked.
    if (chainId instanceof RpcError && !chainId.isRefusal && this.hasChainId) throw chainId;
    const client = await this.rpc.settleOne('web3_clientVersion').catch(() => undefined);
    const name = typeof client === 'string' ? client : '';
    this.hasFinality = !NO_FINALITY.test(name);
    const metadata = /anvil|hardhat/i.test(name) && (await this.rpc.settleOne('hardhat_metadata'));
    const { instanceId, forkedNetwork } = isObject(metadata)
      ? metadata
      : { instanceId: null, forkedNetwork: null };
    this.isOneServer = typeof instanceId === 'string';
    return {
      facts: chainIdFacts(chainId),
      instance: typeof instanceId === 'string' ? instanceId : undefined,
      firstBlock: (isObject(forkedNetwork) && toCount(forkedNetwork.forkBlockNumber)) || 0,
    };
  }

  head(): Promise<BlockId | undefined> {
    return this.blocks.header('latest');
  }

  header(number: number): Promise<Header | undefined> {
    return this.blocks.header(number);
  }

  async *read([from, to]: Range, { head }: { head: number }): AsyncGenerator<Stretch> {
    const { byBlock, byRange } = this;
    const finalized = this.hasFinality ? await this.blocks.finalized('finalized') : undefined;
    // Near the head, logs are asked for by block hash, which no fork and no lagging server can get wrong.
    const near = byRange ? Math.max(from, await this.firstNearHead([from, to], head)) : from;
    if (byRange && from < near) {
      byRange.finalized = finalized?.number ?? -1;
      byRange.headTime = this.isOneServer ? undefined : await this.timeOf(head);
      for await (const stretch of inOrder([from, Math.min(to, near - 1)], byRange))
        yield { ...stretch, finalized };
    }
    for await (const stretch of inOrder([near, to], byBlock)) yield { ...stretch, finalized };
  }

  /** From where on a server that lags may lack blocks, as far as that bears on the range. */
  private async firstNearHead([from, to]: Range, head: number): Promise<number> {
    let depth = NEAR_HEAD;
    if (!this.isOneServer && from <= head - depth && to > head - MOST_NEAR_HEAD) {
      const oldest = (await this.timeOf(head)) - LAG_SECONDS;
      while (depth < MOST_NEAR_HEAD && from <= head - depth && (await this.timeOf(head - depth)) > oldest)
        depth *= 2;
    }
    return head - depth + 1;
  }

  private async timeOf(number: number): Promise<number> {
    return (await this.blocks.all([number], false))[0].header.time;
  }
}

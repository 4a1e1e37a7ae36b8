import type { BlockId } from '../../../shared/chain';
import { WakelineError } from '../../../shared/errors';
import type { Range } from '../../../shared/ranges';
import { CHAIN_ID } from '../../kinds/chain/tables';
import { chainName } from '../../kinds/starknet/chain-id';
import type { JsonObject } from '../files/json-document';
import { whyDeclined } from '../starknet/shapes';
import { stretchOf, type ChainSource, type Header, type Identity, type Stretch } from './chain-source';
import { inOrder, spanAfter, type Fetcher } from './in-order';
import { FIRST_SPAN, LARGEST_SPAN, NodeBlocks } from './node-blocks';
import { malformed, numbersIn, toBlockId, toHeader, toObject } from './replies';
import type { Rpc } from './rpc';
import { RpcError } from './rpc-error';

const WHOLE_BLOCK = 'starknet_getBlockWithReceipts';

export class StarknetNode implements ChainSource, Fetcher {
  readonly kind = 'starknet';
  readonly filter = {};
  span = FIRST_SPAN;
  private readonly blocks: NodeBlocks;
  private headerMethod = 'starknet_getBlockWithTxHashes';

  constructor(
    private readonly rpc: Rpc,
    contracts: string[],
  ) {
    if (contracts.length > 0) {
      const fix = 'Follow it without addresses, and query with address:0x….';
      throw new WakelineError('BAD_REQUEST', `A Starknet node is followed in whole blocks. ${fix}`);
    }
    this.blocks = new NodeBlocks(rpc, {
      call: (block, whole) => [
        whole ? WHOLE_BLOCK : this.headerMethod,
        typeof block === 'number' ? { block_number: block } : block,
      ],
      toHeader: confirmedHeader,
    });
  }

  async identify(): Promise<Identity> {
    const [chainId, genesis] = await this.rpc.settle([
      ['starknet_chainId'],
      this.blocks.dialect.call(0, false),
    ]);
    if (genesis instanceof RpcError && genesis.isRefusal) this.headerMethod = WHOLE_BLOCK;
    if (chainId instanceof RpcError) throw chainId;
    if (typeof chainId !== 'string') throw malformed('a chain id', chainId);
    return { facts: [{ name: CHAIN_ID, value: chainName(chainId) }], firstBlock: 0 };
  }

  async head(): Promise<BlockId | undefined> {
    const outcome = await this.rpc.settleOne('starknet_blockHashAndNumber');
    if (outcome instanceof RpcError && outcome.trouble === 'behind') return undefined;
    if (outcome instanceof RpcError) throw outcome;
    const { block_number: number, block_hash: hash } = toObject(outcome, 'its head');
    return toBlockId(number, hash);
  }

  header(number: number): Promise<Header | undefined> {
    return this.blocks.header(number);
  }

  async *read(range: Range): AsyncGenerator<Stretch> {
    const finalized = await this.blocks.finalized('l1_accepted');
    for await (const stretch of inOrder(range, this)) yield { ...stretch, finalized };
  }

  async fetch(range: Range): Promise<Stretch> {
    const blocks = await this.blocks.all(numbersIn(range), true);
    const stretch = stretchOf(
      blocks.map(({ header }) => header),
      blocks.map(({ json }) => json),
    );
    this.span = spanAfter(stretch, this.span, LARGEST_SPAN);
    return stretch;
  }
}

function confirmedHeader(json: JsonObject): Header | undefined {
  const { block_number: number, block_hash: hash, parent_hash: parentHash, timestamp } = json;
  return whyDeclined(json) ? undefined : toHeader({ number, hash, parentHash, timestamp });
}

import type { BlockId } from '../../../shared/chain';
import { WakelineError } from '../../../shared/errors';
import type { JsonObject } from '../files/json-document';
import { changed, lacks, oversized, type Header } from './chain-source';
import { toObject } from './replies';
import type { Call, Rpc } from './rpc';
import { RpcError } from './rpc-error';

/** Blocks in one stretch, at first and at most. */
export const FIRST_SPAN = 4;
export const LARGEST_SPAN = 64;

export interface Block {
  header: Header;
  json: JsonObject;
}

/** How a kind of node is asked for a block. */
export interface BlockDialect {
  call(block: number | string, withTransactions: boolean): Call;
  /** Undefined for a block that is still being built. */
  toHeader(json: JsonObject): Header | undefined;
}

/** The result of a call about a block that is needed. */
export function needed(outcome: unknown, number: number): unknown {
  if (outcome == null) throw lacks(number);
  if (!(outcome instanceof RpcError)) return outcome;
  if (outcome.trouble === 'behind') throw lacks(number);
  if (outcome.isTooLarge) throw oversized(number, outcome.said);
  if (outcome.trouble === 'pruned') {
    const fix = 'Follow from a later block (--from), or use an archive node.';
    throw new WakelineError('GAP', `The source no longer has block ${number} (${outcome.said}). ${fix}`);
  }
  throw outcome.trouble === 'unsupported' ? new WakelineError('SOURCE', outcome.message) : outcome;
}

/** The blocks of a JSON-RPC node, by number or tag. */
export class NodeBlocks {
  constructor(
    readonly rpc: Rpc,
    readonly dialect: BlockDialect,
  ) {}

  async header(block: number | string): Promise<Header | undefined> {
    const outcome = await this.rpc.settleOne(...this.dialect.call(block, false));
    if (!(outcome instanceof RpcError))
      return outcome == null ? undefined : this.dialect.toHeader(toObject(outcome, 'a block'));
    if (outcome.trouble === 'behind' || outcome.trouble === 'pruned') return undefined;
    throw outcome;
  }

  /** A node that does not know the tag, or has no such block yet, refuses it in any of many ways. */
  async finalized(tag: string): Promise<BlockId | undefined> {
    const header = await this.header(tag).catch((error: unknown) =>
      error instanceof RpcError ? undefined : Promise.reject(error as Error),
    );
    return header && { number: header.number, hash: header.hash };
  }

  async all(numbers: number[], withTransactions: boolean): Promise<Block[]> {
    const outcomes = await this.rpc.settle(
      numbers.map((number) => this.dialect.call(number, withTransactions)),
    );
    return outcomes.map((outcome, index) => this.toBlock(outcome, numbers[index]));
  }

  toBlock(outcome: unknown, number: number): Block {
    const json = toObject(needed(outcome, number), 'a block');
    const header = this.dialect.toHeader(json);
    if (!header) throw lacks(number);
    if (header.number !== number) throw changed(number);
    return { header, json };
  }
}

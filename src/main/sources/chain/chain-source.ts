import type { BlockId } from '../../../shared/chain';
import { WakelineError } from '../../../shared/errors';
import { isSameHash } from '../../../shared/hashes';
import type { Range } from '../../../shared/ranges';
import type { Claim, Fact } from '../../engine/store/claims';

/** At least so many of the newest blocks are stored with their headers even where only some contracts are followed. */
export const NEAR_HEAD = 64;

export interface Header extends BlockId {
  parentHash: string;
  /** In seconds. */
  time: number;
}

/** Consecutive blocks of one branch, with every event that passes the source's filter. */
export interface Stretch {
  first: number;
  /** What the first block says of the one before it, if its header came. */
  parentHash?: string;
  last: BlockId;
  /** Lines of JSON, as the kind's file reader takes them. */
  json: Buffer;
  /** The source's finalized block, as of before the stretch was fetched or at the same time. */
  finalized?: BlockId;
}

/** What tells one chain from another. A source gives as much as it knows. */
export interface Identity {
  facts: Fact[];
  /** A development node's name for its present run. */
  instance?: string;
  /** Where the source's own history begins. */
  firstBlock: number;
}

/** A node or portal. Any two calls may be answered from different branches, or by a server that lags. */
export interface ChainSource {
  readonly kind: 'evm' | 'starknet';
  readonly filter: Claim['filter'];
  identify(head: BlockId): Promise<Identity>;
  /** Undefined while the chain is empty. */
  head(): Promise<BlockId | undefined>;
  /** Undefined if the source does not have the block. */
  header(number: number): Promise<Header | undefined>;
  /** The range in order, or the start of it. `parentHash` is what is stored of the block before. */
  read(range: Range, around: { head: number; parentHash?: string }): AsyncIterable<Stretch>;
}

/** The answers do not fit together, since the chain moved or a server lags. Asking again will do. */
export class Unsettled extends Error {}

/** The source is on another branch than it was asked about. `blocks` are on its own, and `disowned` is not. */
export class Diverged extends Unsettled {
  constructor(
    readonly blocks: BlockId[],
    readonly disowned?: BlockId,
  ) {
    super('The source changed to another branch while it was read.');
  }
}

export function lacks(number: number): Unsettled {
  return new Unsettled(
    `The source did not give block ${number}. It may be behind, or may not keep that block.`,
  );
}

export function oversized(number: number, cause: string): WakelineError {
  const fix = 'Use another source, follow only some contracts (--address), or start after it (--from).';
  return new WakelineError(
    'SOURCE',
    `Block ${number} is too large to fetch: ${cause.replace(/\.$/, '')}. ${fix}`,
  );
}

export function changed(number: number): Unsettled {
  return new Unsettled(`The source's answers about block ${number} do not fit together.`);
}

/** Development chains that mine many blocks at once leave the link zero, which says nothing. */
export function isLink(parentHash: string | undefined): parentHash is string {
  return parentHash !== undefined && !isSameHash(parentHash, '0x0');
}

/** Throws unless each header that has its predecessor in the list links to it. */
export function checkBranch(headers: Header[]): void {
  headers.forEach(({ number, parentHash }, index) => {
    const before = index > 0 ? headers[index - 1] : undefined;
    if (before?.number === number - 1 && isLink(parentHash) && !isSameHash(before.hash, parentHash))
      throw changed(number);
  });
}

/** `headers` are in order, and include the first and last block. */
export function stretchOf(headers: Header[], values: unknown[]): Stretch {
  checkBranch(headers);
  const { number, hash } = headers[headers.length - 1];
  return {
    first: headers[0].number,
    parentHash: headers[0].parentHash,
    last: { number, hash },
    json: toBytes(values.map((value) => JSON.stringify(value))),
  };
}

export function toBytes(lines: string[]): Buffer {
  return Buffer.from(`${lines.join('\n')}\n`);
}

import { WakelineError } from '../../../shared/errors';
import { isSameHash } from '../../../shared/hashes';
import type { Range } from '../../../shared/ranges';
import { isObject, type JsonObject } from '../files/json-document';
import { changed, checkBranch, lacks, oversized, stretchOf, Unsettled, type Stretch } from './chain-source';
import { TooMuch } from './endpoint';
import { promisesLogs } from './header-bloom';
import { spanAfter, type Fetcher } from './in-order';
import { FIRST_SPAN, LARGEST_SPAN, needed, type Block, type NodeBlocks } from './node-blocks';
import { numbersIn, toObjects } from './replies';
import type { Call } from './rpc';
import { RpcError } from './rpc-error';

/** A stretch ends with the block that brings it to so many, before their receipts are asked for. */
const STRETCH_TRANSACTIONS = 1000;

type Contents = { receipts: JsonObject[] } | { logs: JsonObject[] };

/** One way to get the logs of a block. Each names the block or its transactions by hash. */
interface Way {
  calls(block: Block, addresses: string[] | undefined): Call[];
  /** Undefined if the results cannot be all of it. */
  read(results: unknown[], block: Block, addresses: string[] | undefined): Contents | undefined;
}

const BLOCK_RECEIPTS: Way = {
  calls: (block) => (transactionsOf(block).length > 0 ? [['eth_getBlockReceipts', block.header.hash]] : []),
  read([result = []], block) {
    const receipts = belongingTo(block, result);
    const { length } = transactionsOf(block);
    if (length > 0 && receipts.length === 0) throw lacks(block.header.number);
    return receipts.length >= length ? { receipts } : undefined;
  },
};

const BLOCK_LOGS: Way = {
  calls: ({ header }, address) => [['eth_getLogs', { blockHash: header.hash, address }]],
  read: ([result], block) => ({ logs: belongingTo(block, result) }),
};

/** Some nodes give no logs, and no error, for a block that they have not indexed yet. */
const PLAUSIBLE_LOGS: Way = {
  ...BLOCK_LOGS,
  read([result], block, addresses) {
    const logs = belongingTo(block, result);
    return logs.length === 0 && promisesLogs(block.json.logsBloom, addresses) ? undefined : { logs };
  },
};

const EACH_RECEIPT: Way = {
  calls: (block) =>
    transactionsOf(block).map((each) => ['eth_getTransactionReceipt', isObject(each) ? each.hash : each]),
  read: (results, block) => ({ receipts: belongingTo(block, results) }),
};

const FOR_WHOLE_BLOCKS = [BLOCK_RECEIPTS, PLAUSIBLE_LOGS, EACH_RECEIPT];
// A bloom may match a contract by chance, so without receipts a second empty answer is believed.
const FOR_CONTRACTS = [PLAUSIBLE_LOGS, BLOCK_RECEIPTS, BLOCK_LOGS, EACH_RECEIPT];

/** Fetches block by block: whole, or as headers with the logs of some contracts. */
export class EvmBlocks implements Fetcher {
  span = FIRST_SPAN;
  private readonly refused = new Set<Way>();

  constructor(
    private readonly blocks: NodeBlocks,
    private readonly addresses: string[] | undefined,
  ) {}

  async fetch(range: Range): Promise<Stretch> {
    const { addresses } = this;
    const blocks = firstFew(await this.blocks.all(numbersIn(range), !addresses));
    const headers = blocks.map(({ header }) => header);
    checkBranch(headers);
    const contents = await this.contentsOf(blocks);
    const values = blocks.map(({ json }, index) =>
      addresses
        ? filteredBlock(
            json,
            logsOf(contents[index]).filter((log) => isFrom(log, addresses)),
          )
        : { block: json, ...contents[index] },
    );
    const stretch = stretchOf(headers, values);
    this.span = spanAfter(stretch, this.span, LARGEST_SPAN);
    return stretch;
  }

  private async contentsOf(blocks: Block[]): Promise<Contents[]> {
    const { addresses } = this;
    const found = new Map<Block, Contents | undefined>();
    const errors = new Map<Block, RpcError[]>();
    const ways = addresses ? FOR_CONTRACTS : FOR_WHOLE_BLOCKS;
    for (const way of ways.filter((each) => !this.refused.has(each))) {
      const open = blocks.filter((block) => !found.get(block));
      const calls = open.map((block) => way.calls(block, addresses));
      const outcomes = await this.blocks.rpc.settle(calls.flat()).catch((error: unknown) => {
        if (error instanceof TooMuch && way !== EACH_RECEIPT) return undefined;
        throw error;
      });
      if (!outcomes) continue;
      open.forEach((block, index) => {
        const own = outcomes.splice(0, calls[index].length);
        const error = own.find((outcome) => outcome instanceof RpcError);
        if (error && !error.isRefusal) errors.set(block, [...(errors.get(block) ?? []), error]);
        found.set(block, this.read(way, block, own));
      });
    }
    return blocks.map((block) => {
      const contents = found.get(block);
      if (contents) return contents;
      const tooLarge = errors.get(block)?.filter(({ isTooLarge }) => isTooLarge) ?? [];
      if (tooLarge.length > 0 && tooLarge.length === ways.length - this.refused.size)
        throw oversized(block.header.number, tooLarge[0].said);
      const message = `The source gave the logs of block ${block.header.number} neither in receipts nor by eth_getLogs.`;
      const isHopeless = this.refused.has(BLOCK_RECEIPTS) && this.refused.has(PLAUSIBLE_LOGS);
      throw isHopeless ? new WakelineError('SOURCE', message) : new Unsettled(message);
    });
  }

  private read(way: Way, block: Block, outcomes: unknown[]): Contents | undefined {
    const error = outcomes.find((outcome) => outcome instanceof RpcError);
    if (error?.isRefusal) this.refused.add(way);
    if (error?.isRefusal || error?.trouble === 'results' || error?.trouble === 'range') return undefined;
    const results = outcomes.map((outcome) => needed(outcome, block.header.number));
    return way.read(results, block, this.addresses);
  }
}

/** A header with some of its logs, in the one shape that proves nothing complete: a portal's. */
export function filteredBlock(block: JsonObject, logs: JsonObject[]): JsonObject {
  return { header: { ...block, transactions: undefined }, logs };
}

function transactionsOf({ json }: Block): unknown[] {
  return Array.isArray(json.transactions) ? json.transactions : [];
}

function logsOf(contents: Contents): JsonObject[] {
  return 'logs' in contents
    ? contents.logs
    : contents.receipts.flatMap(({ logs }) => toObjects(logs, 'logs'));
}

export function isFrom({ address }: JsonObject, addresses: string[]): boolean {
  return addresses.includes(String(address).toLowerCase());
}

/** Logs or receipts, which must all be of this very block. */
export function belongingTo({ header }: Pick<Block, 'header'>, list: unknown): JsonObject[] {
  const records = toObjects(list, 'logs or receipts');
  const isStray = ({ blockHash, removed, logs }: JsonObject): boolean =>
    removed === true ||
    (typeof blockHash === 'string' && !isSameHash(blockHash, header.hash)) ||
    (Array.isArray(logs) && logs.filter(isObject).some(isStray));
  if (records.some(isStray)) throw changed(header.number);
  return records;
}

function firstFew(blocks: Block[]): Block[] {
  let transactions = 0;
  const last = blocks.findIndex(
    (block) => (transactions += transactionsOf(block).length) >= STRETCH_TRANSACTIONS,
  );
  return last < 0 ? blocks : blocks.slice(0, last + 1);
}

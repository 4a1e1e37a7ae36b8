import type { BlockId } from '../../../shared/chain';
import { WakelineError } from '../../../shared/errors';
import type { Range } from '../../../shared/ranges';
import type { Claim, Fact } from '../../engine/store/claims';
import { toCount } from '../evm/values';
import { isObject, type JsonObject } from '../files/json-document';
import {
  changed,
  checkBranch,
  Diverged,
  lacks,
  NEAR_HEAD,
  oversized,
  toBytes,
  type ChainSource,
  type Header,
  type Identity,
  type Stretch,
} from './chain-source';
import {
  Flaky,
  httpError,
  MAX_REPLY_BYTES,
  replyTooLarge,
  textOf,
  TooLarge,
  TooMuch,
  Unexpected,
  type Endpoint,
  type HttpReply,
} from './endpoint';
import { chainIdFacts, evmContracts } from './evm-node';
import { parseJson, toBlockId, toHeader, toObject, toObjects } from './replies';
import { Rpc } from './rpc';

const NEWLINE = 0x0a;
/** So many of the newest blocks are searched for a transaction that names the chain. */
const CHAIN_ID_BLOCKS = 32;

const selected = (names: string): Record<string, true> =>
  Object.fromEntries(names.split(/\s+/).map((name) => [name, true]));

const LINK_FIELDS = selected('number hash parentHash timestamp');
const FIELDS = {
  block: {
    ...LINK_FIELDS,
    ...selected(`miner gasUsed gasLimit baseFeePerGas difficulty size extraData stateRoot transactionsRoot
      receiptsRoot`),
  },
  transaction:
    selected(`transactionIndex hash from to nonce value gas gasPrice maxFeePerGas maxPriorityFeePerGas
    input type status gasUsed cumulativeGasUsed effectiveGasPrice contractAddress chainId v r s`),
  log: selected('logIndex transactionIndex transactionHash address topics data'),
};

type Query = JsonObject & { fromBlock: number; parentBlockHash?: string };

/** The portal will not answer the query as it stands. */
class Refused extends WakelineError {}

export function getJson(endpoint: Endpoint, route: string): Promise<unknown> {
  return endpoint.persist(async () => {
    const reply = await endpoint.open(route);
    const text = await textOf(reply);
    const json = reply.status === 200 ? parseJson(text) : undefined;
    if (json === undefined) throw httpError(reply.status, text);
    return json;
  });
}

/** Undefined in place of the error of a server that lacks the route. */
export function ifServed<T>(asking: Promise<T>): Promise<T | undefined> {
  return asking.catch((error: unknown) =>
    error instanceof Unexpected ? undefined : Promise.reject(error as Error),
  );
}

/** An EVM dataset of an SQD portal or hotblocks server, which another Wakeline also is. */
export class Portal implements ChainSource {
  readonly kind = 'evm';
  readonly filter: Claim['filter'];
  private readonly addresses: string[] | undefined;

  constructor(
    private readonly endpoint: Endpoint,
    contracts: string[],
  ) {
    ({ filter: this.filter, addresses: this.addresses } = evmContracts(contracts));
  }

  async identify(head: BlockId): Promise<Identity> {
    const metadata = await ifServed(getJson(this.endpoint, 'metadata'));
    const firstBlock = (isObject(metadata) && toCount(metadata.start_block)) || 0;
    // Only a Wakeline has this route. Otherwise the transactions tell the chain id.
    const chainId = await new Rpc(this.endpoint, 'rpc').settleOne('eth_chainId').catch(() => undefined);
    const facts = chainIdFacts(chainId);
    if (facts.length > 0) return { facts, firstBlock };
    const newest: Range = [Math.max(firstBlock, head.number - CHAIN_ID_BLOCKS + 1), head.number];
    return { facts: await this.chainIdIn(newest), firstBlock };
  }

  private async chainIdIn([fromBlock, toBlock]: Range): Promise<Fact[]> {
    const fields = { block: LINK_FIELDS, transaction: selected('chainId') };
    const blocks = await this.blocksIfGiven({ fromBlock, toBlock, fields, transactions: [{}] });
    return blocks
      .flatMap(({ transactions = [] }) => toObjects(transactions, 'transactions'))
      .flatMap(({ chainId }) => chainIdFacts(chainId))
      .slice(-1);
  }

  async head(): Promise<BlockId | undefined> {
    const json = await getJson(this.endpoint, 'head');
    if (json === null) return undefined;
    const { number, hash } = toObject(json, 'its head');
    return toBlockId(number, hash);
  }

  async header(number: number): Promise<Header | undefined> {
    const query = {
      fromBlock: number,
      toBlock: number,
      includeAllBlocks: true,
      fields: { block: LINK_FIELDS },
    };
    const block = (await this.blocksIfGiven(query)).at(0);
    const header = block && toHeader(toObject(block.header, 'a header'));
    return header?.number === number ? header : undefined;
  }

  /** Of one small reply. None if the portal lacks them or refuses the query. */
  private async blocksIfGiven(query: Query): Promise<JsonObject[]> {
    try {
      const reply = await this.stream(query);
      const lines = reply ? (await textOf(reply)).split('\n') : [];
      return lines.filter((line) => line.trim()).map((line) => toObject(parseJson(line), 'a block'));
    } catch (error) {
      if (error instanceof Refused) return [];
      throw error;
    }
  }

  async *read([from, to]: Range, around: { head: number; parentHash?: string }): AsyncGenerator<Stretch> {
    const { addresses } = this;
    const items = addresses ? { logs: [{ address: addresses }] } : { logs: [{}], transactions: [{}] };
    let near = addresses ? around.head - NEAR_HEAD + 1 : from;
    let { parentHash } = around;
    // A reply may end at any line. The last one is the cursor, even if nothing in its block matched.
    for (let next = from; next <= to;) {
      const fromBlock = next;
      const includeAllBlocks = next >= near;
      const toBlock = includeAllBlocks ? to : Math.min(to, near - 1);
      const query = {
        fromBlock,
        toBlock,
        parentBlockHash: parentHash,
        includeAllBlocks,
        fields: FIELDS,
        ...items,
      };
      try {
        const reply = await this.stream(query);
        if (!reply) throw lacks(next);
        for await (const lines of wholeLines(reply)) {
          const stretch = this.toStretch(lines, [next, toBlock], includeAllBlocks);
          yield { ...stretch, finalized: finalizedOf(reply) };
          next = stretch.last.number + 1;
          parentHash = stretch.last.hash;
        }
      } catch (error) {
        // A Wakeline that holds only these contracts may lack the headers between their logs.
        if (error instanceof Refused && addresses && includeAllBlocks) {
          near = Infinity;
          continue;
        }
        if (next === fromBlock && error instanceof TooLarge) throw oversized(next, error.message);
        if (next === fromBlock || !(error instanceof Flaky || error instanceof TooMuch)) throw error;
      }
      if (next === fromBlock) throw lacks(next);
    }
  }

  private toStretch(lines: string[], [first, limit]: Range, isEveryBlock: boolean): Stretch {
    const blocks = lines.map((line) => toObject(parseJson(line), 'a block'));
    const headers = blocks.map(({ header }) => toHeader(toObject(header, 'a header')));
    headers.forEach(({ number }, index) => {
      const next = index > 0 ? headers[index - 1].number + 1 : first;
      if (number < next || number > limit) throw changed(number);
      if (isEveryBlock && number > next) throw lacks(next);
    });
    checkBranch(headers);
    const counts = this.addresses ? [] : blocks.map((block, index) => countOf(block, headers[index]));
    const { number, hash } = headers[headers.length - 1];
    return {
      first,
      parentHash: headers[0].number === first ? headers[0].parentHash : undefined,
      last: { number, hash },
      json: toBytes([...lines, ...counts]),
    };
  }

  /** Undefined if the portal does not have the first block yet. */
  private stream(query: Query): Promise<HttpReply | undefined> {
    return this.endpoint.persist(async () => {
      const reply = await this.endpoint.open('stream', { type: 'evm', ...query });
      if (reply.status === 200) return reply;
      const text = await textOf(reply);
      if (reply.status === 204) return undefined;
      if (reply.status === 409) {
        const blocks = toObjects(
          toObject(parseJson(text), 'a fork').previousBlocks,
          'the blocks before a fork',
        );
        const { fromBlock, parentBlockHash } = query;
        const disowned = parentBlockHash ? { number: fromBlock - 1, hash: parentBlockHash } : undefined;
        throw new Diverged(
          blocks.map(({ number, hash }) => toBlockId(number, hash)),
          disowned,
        );
      }
      const error = httpError(reply.status, text);
      if (![400, 413, 422].includes(reply.status)) throw error;
      throw new Refused('SOURCE', `The blocks from ${query.fromBlock} on cannot be had. ${error.message}`);
    });
  }
}

/** A second record of the block, which says that its transactions are all there: none was filtered out. */
function countOf({ transactions }: JsonObject, { number }: Header): string {
  return JSON.stringify({
    header: { number, transactionCount: Array.isArray(transactions) ? transactions.length : 0 },
  });
}

function finalizedOf({ headers }: HttpReply): BlockId | undefined {
  const [number, hash] = ['number', 'hash'].map((part) => headers.get(`x-sqd-finalized-head-${part}`));
  return number && hash ? toBlockId(number, hash) : undefined;
}

/** The lines of each chunk as it comes. One that the end of the body cuts short is left out. */
async function* wholeLines({ body }: HttpReply): AsyncGenerator<string[]> {
  let held: Uint8Array[] = [];
  let heldBytes = 0;
  for await (const chunk of body) {
    const end = chunk.lastIndexOf(NEWLINE) + 1;
    if (end > 0) {
      const text = Buffer.concat([...held, chunk.subarray(0, end)]).toString();
      const lines = text.split('\n').filter((line) => line.trim());
      if (lines.length > 0) yield lines;
      held = [];
      heldBytes = 0;
    }
    held.push(chunk.subarray(end));
    if ((heldBytes += chunk.length - end) > MAX_REPLY_BYTES) throw replyTooLarge();
  }
  const rest = Buffer.concat(held).toString();
  if (isObject(parseJson(rest))) yield [rest];
}

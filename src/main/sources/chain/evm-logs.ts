import type { Range } from '../../../shared/ranges';
import { toCount } from '../evm/values';
import type { JsonObject } from '../files/json-document';
import { changed, stretchOf, type Stretch } from './chain-source';
import { TooMuch } from './endpoint';
import { belongingTo, filteredBlock } from './evm-blocks';
import { spanAfter, type Fetcher } from './in-order';
import { needed, type NodeBlocks } from './node-blocks';
import { toObjects, toQuantity } from './replies';
import type { Call } from './rpc';
import { RpcError } from './rpc-error';

const FIRST_SPAN = 100;
const LARGEST_SPAN = 1_000_000;
/** After a reply that was too large, the span does not grow for so many calls. */
const CALLS_AT_REST = 8;
/** A range's headers are all held at once, and all asked for again if one fails. */
const MOST_HEADERS = 1000;

/** Fetches the logs of some contracts by ranges of blocks, and finds out how wide a range the provider takes. */
export class EvmLogs implements Fetcher {
  span = FIRST_SPAN;
  /** Logs up to this block are taken on their own word for its hash and time. */
  finalized = -1;
  private spanLimit = LARGEST_SPAN;
  private resting = 0;

  constructor(
    private readonly blocks: NodeBlocks,
    private readonly addresses: string[],
    /** For a block that has more logs than one call may return. */
    private readonly byBlock: Fetcher,
  ) {}

  // A range of logs does not say which branch it is of. So both its ends are asked for before and after.
  async fetch(range: Range): Promise<Stretch | undefined> {
    const ends = [...new Set(range)];
    const before = await this.blocks.all(ends, false);
    const logs = await this.logsIn(range);
    if (logs instanceof Error) {
      this.narrow(range, logs);
      return ends.length === 1 ? this.byBlock.fetch(range) : undefined;
    }

    const byNumber = new Map<number, JsonObject[]>(ends.map((number) => [number, []]));
    for (const log of logs) {
      const number = toCount(log.blockNumber);
      if (!(number >= range[0] && number <= range[1]) || log.removed === true) throw changed(range[0]);
      if (!byNumber.get(number)?.push(log)) byNumber.set(number, [log]);
    }
    const wanted = [...byNumber].filter(
      ([number, [log]]) =>
        ends.includes(number) || number > this.finalized || !(toCount(log.blockTimestamp) > 0),
    );
    if (wanted.length > MOST_HEADERS) {
      this.span = Math.min(this.span, MOST_HEADERS);
      this.resting = CALLS_AT_REST;
      return undefined;
    }
    const blocks = await this.blocks.all(
      wanted.map(([number]) => number).sort((a, b) => a - b),
      false,
    );
    for (const { header } of before)
      if (!blocks.some((block) => block.header.hash === header.hash)) throw changed(header.number);

    const values: unknown[] = blocks.map((block) =>
      filteredBlock(block.json, belongingTo(block, byNumber.get(block.header.number))),
    );
    for (const { header } of blocks) byNumber.delete(header.number);
    const stretch = stretchOf(
      blocks.map(({ header }) => header),
      [...values, ...byNumber.values()],
    );
    this.span = spanAfter(stretch, this.span, this.resting-- > 0 ? this.span : this.spanLimit);
    return stretch;
  }

  /** Or the error that asks for a narrower range. */
  private async logsIn(range: Range): Promise<JsonObject[] | Error> {
    const { rpc, dialect } = this.blocks;
    const [fromBlock, toBlock] = range.map(toQuantity);
    try {
      // A server that lags gives the logs that it has, and no error. In one batch, it also shows that it lags.
      const calls: Call[] = [
        dialect.call(range[1], false),
        ['eth_getLogs', { fromBlock, toBlock, address: this.addresses }],
      ];
      const [last, logs] = await rpc.settle(calls, { asksForLess: true });
      this.blocks.toBlock(last, range[1]);
      const isTooMuch = logs instanceof RpcError && ['range', 'results', undefined].includes(logs.trouble);
      return isTooMuch ? logs : toObjects(needed(logs, range[0]), 'logs');
    } catch (error) {
      if (error instanceof TooMuch) return error;
      this.narrow(range);
      throw error;
    }
  }

  private narrow([from, to]: Range, error?: Error): void {
    const asked = to - from + 1;
    const refusal = error instanceof RpcError ? error : undefined;
    const allowed = refusal?.allowedSpan ?? asked >> 1;
    // Some count the blocks of a range, and some the distance between its ends.
    const span = Math.max(1, allowed < asked ? allowed : allowed === asked ? asked - 1 : asked >> 1);
    this.span = Math.min(this.span, span);
    this.resting = CALLS_AT_REST;
    if (refusal?.trouble === 'range') this.spanLimit = Math.min(this.spanLimit, span);
  }
}

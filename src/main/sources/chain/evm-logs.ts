import type { Range } from '../../../shared/ranges';
import { toCount } from '../evm/values';
import type { JsonObject } from '../files/json-document';
import { changed, stretchOf, Unsettled, type Stretch } from './chain-source';
import { TooMuch } from './endpoint';
import { belongingTo, filteredBlock, isFrom } from './evm-blocks';
import { spanAfter, type Fetcher } from './in-order';
import { findWitness, type Witness } from './log-witness';
import { needed, type Block, type NodeBlocks } from './node-blocks';
import { toObjects, toQuantity } from './replies';
import type { Call } from './rpc';
import { RpcError } from './rpc-error';

const FIRST_SPAN = 100;
const LARGEST_SPAN = 1_000_000;
/** After a reply that was too large, the span does not grow for so many calls. */
const CALLS_AT_REST = 8;
/** A range's headers are all held at once, and all asked for again if one fails. */
const MOST_HEADERS = 1000;
/** A server that falls behind, or is stuck, lacks blocks up to this old. */
const RECENT_SECONDS = 7 * 86_400;
/** How far back a witness is looked for. The headers that are passed show that their blocks have no logs. */
const WITNESS_DEPTH = { strict: 341, otherwise: 5 };
/** A server that cuts its replies short does so at a multiple of this. */
const ROUND_COUNT = 100;
/** The next call may reach another server. */
const ATTEMPTS = 4;

/** Fetches the logs of some contracts by ranges of blocks, and finds out how wide a range the provider takes. */
export class EvmLogs implements Fetcher {
  span = FIRST_SPAN;
  /** Logs up to this block are taken on their own word for its hash and time. */
  finalized = -1;
  /** Of the newest block. Undefined if the source is a single development node, whose replies need no witness. */
  headTime: number | undefined;
  /** A server of the source has been seen to lack blocks or logs. */
  private isDoubted = false;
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
    const logs = await this.logsIn(range, before[before.length - 1]);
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
  private async logsIn(range: Range, last: Block): Promise<JsonObject[] | Error> {
    for (let attempt = 1; ; attempt++) {
      try {
        return await this.witnessedLogs(range, last);
      } catch (error) {
        if (error instanceof TooMuch) return error;
        if (error instanceof Unsettled) this.isDoubted = true;
        if (error instanceof Unsettled && attempt < ATTEMPTS) continue;
        this.narrow(range);
        throw error;
      }
    }
  }

  private async witnessedLogs(range: Range, last: Block): Promise<JsonObject[] | Error> {
    const { headTime, blocks, addresses } = this;
    const isStrict = this.isDoubted || last.header.time > (headTime ?? Infinity) - RECENT_SECONDS;
    const first = Math.max(range[0], range[1] - WITNESS_DEPTH[isStrict ? 'strict' : 'otherwise'] + 1);
    const witness = headTime === undefined ? undefined : await findWitness(blocks, first, last, addresses);
    // Only a witness in the same call is proof, but it brings all its own logs, and history is long.
    const isInCall = witness && (isStrict || addresses.includes(witness.address));
    const calls: Call[] = [
      blocks.dialect.call(range[1], false),
      logsCall(range, isInCall ? [...new Set([...addresses, witness.address])] : addresses),
    ];
    if (witness && !isInCall) calls.push(logsCall([witness.block, witness.block], [witness.address]));
    const [header, ...outcomes] = await blocks.rpc.settle(calls, { asksForLess: true });
    blocks.toBlock(header, range[1]);
    const refusal = outcomes.find(asksForLess);
    if (refusal) return refusal;

    const [logs, probed = logs] = outcomes.map((outcome) => toObjects(needed(outcome, range[0]), 'logs'));
    const isSeen = witness && probed.some(({ blockNumber }) => toCount(blockNumber) >= witness.block);
    if (!(isInCall && isSeen) && logs.length > 0 && logs.length % ROUND_COUNT === 0) return new TooMuch();
    if (witness && !isSeen) throw leftOut(witness);
    if (this.isDoubted && !isStrict) return this.witnessedLogs(range, last);
    return logs.filter((log) => isFrom(log, addresses));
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

function leftOut({ block }: Witness): Unsettled {
  const causes = 'One of its servers may be behind, or may not keep the logs of that block.';
  return new Unsettled(`The source's answer to eth_getLogs left out logs of block ${block}. ${causes}`);
}

function logsCall(range: Range, address: string[]): Call {
  const [fromBlock, toBlock] = range.map(toQuantity);
  return ['eth_getLogs', { fromBlock, toBlock, address }];
}

function asksForLess(outcome: unknown): outcome is RpcError {
  return outcome instanceof RpcError && ['range', 'results', undefined].includes(outcome.trouble);
}

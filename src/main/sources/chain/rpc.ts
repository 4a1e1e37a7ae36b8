import { isObject } from '../files/json-document';
import { httpError, Overloaded, textOf, TooLarge, TooMuch, Unexpected, type Endpoint } from './endpoint';
import { parseJson } from './replies';
import { RpcError } from './rpc-error';

const LARGEST_BATCH = 64;
/** A batch grows by one call after so many requests without trouble. */
const SUCCESSES_TO_GROW = 4;
/** What looked like a limit may have been a passing fault. */
const SUCCESSES_TO_DOUBT_LIMIT = 128;

/** A larger reply is dropped if its request can be divided. */
const DIVISIBLE_BYTES = 16 * 2 ** 20;

export type Call = [method: string, ...params: unknown[]];

/** A JSON-RPC client that finds out how large a batch the server takes. */
export class Rpc {
  private batchSize = LARGEST_BATCH;
  private batchLimit = LARGEST_BATCH;

  constructor(
    private readonly endpoint: Endpoint,
    private readonly route = '',
  ) {}

  /** For each call its result, or its `RpcError`. A caller that `asksForLess` is told when a reply is too much. */
  async settle(calls: Call[], { asksForLess = false } = {}): Promise<unknown[]> {
    const outcomes = new Map<number, unknown>();
    const sendAll = async (): Promise<void> => {
      while (outcomes.size < calls.length)
        await this.endpoint.persist(() => this.sendSome(calls, outcomes, asksForLess));
    };
    await sendAll();
    // One stray fault should not cost all the calls that came with it.
    if (calls.length > 1 && !asksForLess) {
      for (const [id, outcome] of outcomes)
        if (outcome instanceof RpcError && !outcome.trouble && !outcome.isRefusal) outcomes.delete(id);
      await sendAll();
    }
    return calls.map((_, id) => outcomes.get(id));
  }

  async settleOne(...call: Call): Promise<unknown> {
    return (await this.settle([call]))[0];
  }

  /** Sends one request. A call that failed only for being part of it stays open, for a smaller one. */
  private async sendSome(calls: Call[], outcomes: Map<number, unknown>, asksForLess: boolean): Promise<void> {
    const ids = [...calls.keys()].filter((id) => !outcomes.has(id)).slice(0, Math.floor(this.batchSize));
    const isBatch = ids.length > 1;
    const divides = isBatch && !asksForLess;
    const half = Math.max(1, ids.length >> 1);
    const shrink = (): void => void (this.batchSize = Math.min(this.batchSize, half));
    let answers: Map<number, unknown>;
    try {
      answers = await this.send(calls, ids, isBatch || asksForLess ? DIVISIBLE_BYTES : undefined);
    } catch (error) {
      // Rates are counted in calls, so a large batch may never be let through.
      if (isBatch && error instanceof Overloaded) shrink();
      if (divides && error instanceof TooMuch) return shrink();
      if (asksForLess || !(error instanceof TooLarge)) throw error;
      // As a node would say it, so that the caller can name the block or try another way.
      const refusal = { message: 'response too large', data: error.message };
      return void outcomes.set(ids[0], new RpcError(calls[ids[0]][0], refusal, 200));
    }

    let overload: RpcError | undefined;
    for (const id of ids) {
      const answer = answers.get(id);
      const trouble = answer instanceof RpcError ? answer.trouble : undefined;
      if (answer instanceof RpcError && trouble === 'rate') overload = answer;
      else if (isBatch && (!answers.has(id) || trouble === 'batch'))
        this.batchLimit = Math.min(this.batchLimit, half);
      else if (!divides || trouble !== 'results') outcomes.set(id, answer);
    }
    if (ids.every((id) => outcomes.has(id))) this.grow();
    else if (isBatch) shrink();
    if (overload) throw new Overloaded(overload.said);
  }

  private grow(): void {
    this.batchLimit = Math.min(this.batchLimit + 1 / SUCCESSES_TO_DOUBT_LIMIT, LARGEST_BATCH);
    this.batchSize = Math.min(this.batchSize + 1 / SUCCESSES_TO_GROW, this.batchLimit);
  }

  /** By id. A batch that is refused whole gets no answers, unless it is for its rate. */
  private async send(calls: Call[], ids: number[], mostBytes?: number): Promise<Map<number, unknown>> {
    const requests = ids.map((id) => {
      const [method, ...params] = calls[id];
      return { jsonrpc: '2.0', id: id + 1, method, params };
    });
    const reply = await this.endpoint.open(this.route, ids.length > 1 ? requests : requests[0]);
    const text = await textOf(reply, mostBytes);
    const json = parseJson(text);
    const replies = [json]
      .flat()
      .filter((each) => isObject(each) && ('result' in each || isRpcError(each.error)));
    if (replies.length === 0 || reply.status === 401) {
      const error = httpError(reply.status, text);
      if (ids.length > 1 && (error instanceof Unexpected || reply.status === 403)) return new Map();
      throw error;
    }
    const answers = new Map<number, unknown>();
    for (const { id, result, error } of replies.filter(isObject)) {
      const index = ids.length > 1 ? Number(id) - 1 : ids[0];
      const answer =
        error == null ? result : new RpcError(calls[index]?.[0] ?? 'a batch', error, reply.status);
      if (ids.includes(index)) answers.set(index, answer);
      else if (answer instanceof RpcError && answer.trouble === 'rate')
        for (const each of ids) answers.set(each, answer);
    }
    return answers;
  }
}

/** Other servers also send an `error`, but with no number for a code. */
function isRpcError(error: unknown): boolean {
  return isObject(error) && typeof error.code === 'number';
}

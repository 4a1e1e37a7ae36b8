// Providers agree on no codes, so their limits are known by their words.
import { isObject } from '../files/json-document';
import { quote } from './endpoint';

const TROUBLES = {
  batch: /batch/i,
  rate: /rate.?limit|too many requests|request (rate|count|limit)|compute units|capacity|throughput|per second/i,
  pruned: /prun(ed|ing)|history is available/i,
  /** The node does not have the block, or not yet. */
  behind: /unknown block|(block|header)\b.* not found|beyond .*head|after last accepted|no blocks/i,
  results:
    /results|logs matched|too many logs|max addresses|response (size|(is )?too (large|big))|time(d )?out/i,
  range: /range|too many blocks|limited to|at most [\d,]+ blocks/i,
  unsupported: /method\b.* (not|disabled|unavailable)|not supported|unsupported|not implemented/i,
};

export type Trouble = keyof typeof TROUBLES;

const BY_CODE: Record<number, Trouble> = {
  429: 'rate',
  4444: 'pruned',
  [-32601]: 'unsupported',
  // Starknet's "block not found" and "there are no blocks".
  24: 'behind',
  32: 'behind',
};

const TIMED_OUT = /time(d )?out/i;
const SUGGESTED_RANGE = /(?:range|work:) \[?(0x[\da-f]+|\d+)(?:, ?|-)(0x[\da-f]+|\d+)/i;
const STATED_LIMIT =
  /(?:max(?:imum)?(?: block)? range(?: of| is)?:?|limited to a?|at most|set to|ranges over|range \d+ exceeds limit of) ?(\d[\d,]*)/i;

export class RpcError extends Error {
  readonly code: number;
  readonly trouble: Trouble | undefined;
  readonly said: string;

  constructor(
    method: string,
    error: unknown,
    readonly httpStatus: number,
  ) {
    const { code, message, data } = isObject(error) ? error : { code: 0, message: error, data: undefined };
    const said = quote([message, data].filter((part) => typeof part === 'string').join(': '));
    super(`The source answered ${method} with an error: ${said}`);
    this.said = said;
    this.code = Number(code);
    const troubles = Object.keys(TROUBLES) as Trouble[];
    this.trouble = BY_CODE[this.code] ?? troubles.find((name) => TROUBLES[name].test(said));
  }

  /** Asking again, or for less, will not help. */
  get isRefusal(): boolean {
    return (
      this.trouble === 'unsupported' || (!this.trouble && (this.code === -32602 || this.code === -32600))
    );
  }

  /** Unlike a time-out, it will be the same each time. */
  get isTooLarge(): boolean {
    return this.trouble === 'results' && !TIMED_OUT.test(this.said);
  }

  /** How many blocks the provider says that one call may span. */
  get allowedSpan(): number | undefined {
    const range = SUGGESTED_RANGE.exec(this.said);
    const span = range
      ? Number(range[2]) - Number(range[1]) + 1
      : Number(STATED_LIMIT.exec(this.said)?.[1].replaceAll(',', ''));
    return span >= 1 ? span : undefined;
  }
}

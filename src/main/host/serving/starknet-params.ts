// Parameters and errors of Starknet's JSON-RPC.
import * as v from 'valibot';
import { wholeNumber } from '../../../shared/params';
import { FELT_BYTES, writeFelt } from '../../kinds/starknet/felt';
import { KEYS } from '../../kinds/starknet/schema';
import { INVALID_PARAMS, RpcError, type RpcParams } from './json-rpc';

const MAX_CHUNK_SIZE = 10_240;
/** Positions and their values together. */
const MAX_KEYS = 1024;
const MAX_ADDRESSES = 1024;

const ERRORS = {
  24: 'Block not found',
  31: 'Requested page size is too big',
  32: 'There are no blocks',
  33: 'The supplied continuation token is invalid or unknown',
  34: 'Too many keys provided in a filter',
};

/** With the specification's message, which clients match on, and the cause as its data. */
export function starknetError(code: keyof typeof ERRORS, cause?: string): RpcError {
  return new RpcError(code, ERRORS[code], cause);
}

const felt = v.pipe(
  v.string('a felt is a hex string'),
  v.rawTransform(({ dataset, addIssue, NEVER }) => {
    const bytes = Buffer.allocUnsafe(FELT_BYTES);
    if (writeFelt(dataset.value, bytes)) return bytes;
    addIssue({ message: 'a felt is 0x and hex digits, below 2^251 + 17·2^192 + 1' });
    return NEVER;
  }),
);

const blockId = v.union(
  [
    v.picklist(['latest', 'l1_accepted', 'pre_confirmed', 'pending']),
    v.strictObject({ block_number: wholeNumber }),
    v.strictObject({ block_hash: felt }),
  ],
  'a block is {"block_number": N}, {"block_hash": FELT}, "latest", "l1_accepted" or "pre_confirmed"',
);

const eventFilter = v.strictObject({
  from_block: v.nullish(blockId, { block_number: 0 }),
  to_block: v.nullish(blockId, 'latest'),
  address: v.pipe(
    v.nullish(v.unknown(), []),
    v.transform((given) => (Array.isArray(given) ? (given as unknown[]) : [given])),
    v.maxLength(MAX_ADDRESSES, `a filter lists at most ${MAX_ADDRESSES} addresses`),
    v.array(felt),
  ),
  keys: v.nullish(v.array(v.nullish(v.array(felt, 'each position is a list of felts'), [])), []),
  chunk_size: v.pipe(v.number(), v.integer(), v.minValue(1)),
  continuation_token: v.nullish(v.string()),
});

export type BlockName = v.InferOutput<typeof blockId>;
export type EventFilter = v.InferOutput<typeof eventFilter>;

/** Wildcards at the end of `keys` are dropped, so an event need not have those positions. */
export function readEventFilter(params: RpcParams): EventFilter {
  const { success, output, issues } = v.safeParse(
    eventFilter,
    Array.isArray(params) ? params[0] : params.filter,
    {
      abortEarly: true,
    },
  );
  if (!success) {
    const [issue] = issues;
    throw new RpcError(
      INVALID_PARAMS,
      'Invalid params',
      `${v.getDotPath(issue) ?? 'filter'}: ${issue.message}`,
    );
  }
  if (output.chunk_size > MAX_CHUNK_SIZE) throw starknetError(31, `chunk_size is at most ${MAX_CHUNK_SIZE}.`);
  if (output.keys.reduce((sum, values) => sum + 1 + values.length, 0) > MAX_KEYS)
    throw starknetError(34, `A filter has at most ${MAX_KEYS} positions and values together.`);
  const keys = output.keys.slice(0, output.keys.findLastIndex((values) => values.length > 0) + 1);
  if (keys.length > KEYS.length)
    throw starknetError(34, `A filter tests the first ${KEYS.length} positions only.`);
  return { ...output, keys };
}

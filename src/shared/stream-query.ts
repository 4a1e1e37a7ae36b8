// The query of SQD's stream protocol, for EVM chains.
import * as v from 'valibot';
import { wholeNumber } from './params';

export const MAX_ITEM_REQUESTS = 100;
/** Over all lists of a query. */
export const MAX_LISTED_VALUES = 10_000;

const hex = (bytes: number): v.GenericSchema<string> =>
  v.pipe(
    v.string(),
    v.regex(new RegExp(`^0x[\\da-fA-F]{${bytes * 2}}$`), `expected 0x and ${bytes * 2} hex digits`),
  );
const addresses = v.nullish(v.array(hex(20)));
const words = v.nullish(v.array(hex(32)));
const flag = v.optional(v.boolean(), false);

/** Chains add fields all the time. One that is not stored is left out of the reply, so any name may be asked for. */
const selection = v.optional(v.record(v.string(), v.boolean()), {});
/** These tables are never stored, but clients send empty lists for them. */
const otherRequests = v.optional(v.array(v.unknown()), []);

const logRequest = v.strictObject({
  address: addresses,
  topic0: words,
  topic1: words,
  topic2: words,
  topic3: words,
  transaction: flag,
  transactionLogs: flag,
  transactionTraces: flag,
  transactionStateDiffs: flag,
});

const transactionRequest = v.strictObject({
  from: addresses,
  to: addresses,
  sighash: v.nullish(v.array(hex(4))),
  firstNonce: v.nullish(wholeNumber),
  lastNonce: v.nullish(wholeNumber),
  logs: flag,
  traces: flag,
  stateDiffs: flag,
});

export const streamQuery = v.strictObject({
  type: v.literal('evm'),
  fromBlock: v.optional(wholeNumber, 0),
  toBlock: v.nullish(wholeNumber),
  parentBlockHash: v.nullish(v.string()),
  includeAllBlocks: flag,
  fields: v.optional(
    v.strictObject({
      block: selection,
      transaction: selection,
      log: selection,
      trace: selection,
      stateDiff: selection,
    }),
    {},
  ),
  logs: v.optional(v.array(logRequest), []),
  transactions: v.optional(v.array(transactionRequest), []),
  traces: otherRequests,
  stateDiffs: otherRequests,
});

export type StreamQuery = v.InferOutput<typeof streamQuery>;
export type LogRequest = StreamQuery['logs'][number];
export type TransactionRequest = StreamQuery['transactions'][number];

// The item requests of a stream query, as predicates.
import { WakelineError } from '../../../shared/errors';
import {
  MAX_ITEM_REQUESTS,
  MAX_LISTED_VALUES,
  type LogRequest,
  type StreamQuery,
  type TransactionRequest,
} from '../../../shared/stream-query';
import { allOf, anyOf, EVERYTHING, isEverything, type Predicate } from '../../engine/query/predicate';
import { EVENTS, evmSchema, TRANSACTIONS } from '../../kinds/evm/schema';

const LOG_FILTERS = ['address', 'topic0', 'topic1', 'topic2', 'topic3'] as const;
const SIGHASH_BYTES = 4;

/** Each is undefined if no request can match. */
export interface Wanted {
  logs?: Predicate;
  /** Those of the logs that bring their transaction, and those that bring all logs of their transaction. */
  logsWithTransaction?: Predicate;
  logsWithSiblings?: Predicate;
  transactions?: Predicate;
  transactionsWithLogs?: Predicate;
  /** Transactions that lack a value which a request tests. */
  untestable?: Predicate;
}

const refuse = (message: string): WakelineError => new WakelineError('BAD_REQUEST', message);
const listsOf = (request: object): unknown[][] => Object.values(request).filter(Array.isArray);

function check({ fromBlock, toBlock, logs, transactions, traces, stateDiffs }: StreamQuery): void {
  if (toBlock != null && toBlock < fromBlock) throw refuse('"toBlock" is below "fromBlock".');
  const requests = [...logs, ...transactions];
  if (requests.length > MAX_ITEM_REQUESTS) throw refuse(`A query has at most ${MAX_ITEM_REQUESTS} requests.`);
  if (requests.flatMap(listsOf).reduce((sum, { length }) => sum + length, 0) > MAX_LISTED_VALUES)
    throw refuse(`A query lists at most ${MAX_LISTED_VALUES} values.`);
  const wantsOtherTables =
    traces.length + stateDiffs.length > 0 ||
    logs.some((request) => request.transactionTraces || request.transactionStateDiffs) ||
    transactions.some((request) => request.traces || request.stateDiffs);
  if (wantsOtherTables) throw refuse('Wakeline stores neither traces nor state diffs.');
}

function oneOf(table: number, column: string, listed: string[] | null | undefined): Predicate {
  const values = listed?.map((value) => Buffer.from(value.slice(2), 'hex'));
  return values ? { op: 'oneOf', ref: { table, column }, values } : EVERYTHING;
}

function logTest(request: LogRequest): Predicate {
  return allOf(...LOG_FILTERS.map((column) => oneOf(EVENTS, column, request[column])));
}

function transactionTests(request: TransactionRequest): Record<string, Predicate> {
  const { from, to, sighash, firstNonce, lastNonce } = request;
  const passing = (column: string, test: (value: Buffer) => boolean): Predicate => ({
    op: 'passes',
    ref: { table: TRANSACTIONS, column },
    test,
  });
  const sighashes = new Set(sighash?.map((value) => value.slice(2).toLowerCase()));
  const hasSighash = (input: Buffer): boolean => sighashes.has(input.toString('hex', 0, SIGHASH_BYTES));
  const isBetween = (value: Buffer): boolean => {
    const nonce = value.reduce((sum, byte) => sum * 256 + byte, 0);
    return nonce >= (firstNonce ?? 0) && nonce <= (lastNonce ?? Infinity);
  };
  return {
    from: oneOf(TRANSACTIONS, 'from', from),
    to: oneOf(TRANSACTIONS, 'to', to),
    input: sighash ? passing('input', hasSighash) : EVERYTHING,
    nonce: (firstNonce ?? lastNonce) == null ? EVERYTHING : passing('nonce', isBetween),
  };
}

function lacking(column: string): Predicate {
  const { knownBy = column } = evmSchema.tables[TRANSACTIONS].columns[column];
  return { op: 'not', operand: { op: 'present', ref: { table: TRANSACTIONS, column: knownBy } } };
}

function either<T>(requests: T[], test: (request: T) => Predicate): Predicate | undefined {
  const tests = requests.map(test);
  return tests.length === 0 ? undefined : tests.some(isEverything) ? EVERYTHING : anyOf(tests);
}

export function wantedBy(query: StreamQuery): Wanted {
  check(query);
  // An empty list matches nothing.
  const canMatch = (request: object): boolean => listsOf(request).every(({ length }) => length > 0);
  const logs = query.logs.filter(canMatch);
  const transactions = query.transactions.filter(canMatch);
  const transactionTest = (request: TransactionRequest): Predicate =>
    allOf(...Object.values(transactionTests(request)));
  const tests = transactions.flatMap((request) => Object.entries(transactionTests(request)));
  const tested = tests.filter(([, test]) => !isEverything(test)).map(([column]) => column);
  return {
    logs: either(logs, logTest),
    logsWithTransaction: either(
      logs.filter((request) => request.transaction),
      logTest,
    ),
    logsWithSiblings: either(
      logs.filter((request) => request.transactionLogs),
      logTest,
    ),
    transactions: either(transactions, transactionTest),
    transactionsWithLogs: either(
      transactions.filter((request) => request.logs),
      transactionTest,
    ),
    untestable: either([...new Set(tested)], lacking),
  };
}

// The frame of JSON-RPC 2.0, whatever the chain.
import { LosslessNumber, parse, stringify } from 'lossless-json';
import { shapeFault } from '../../../shared/json-shape';
import { reasonOf, toErrorData } from '../../../shared/errors';
import { fetching } from '../../engine/store/absent-bytes';
import { PART_LENGTH, type Reading } from './open-replies';

export const MAX_BATCH_CALLS = 1000;

const PARSE_ERROR = -32700;
const INVALID_REQUEST = -32600;
const METHOD_NOT_FOUND = -32601;
export const INVALID_PARAMS = -32602;
const INTERNAL_ERROR = -32603;

export class RpcError extends Error {
  constructor(
    readonly code: number,
    message: string,
    readonly data?: unknown,
  ) {
    super(message);
  }
}

/** A result that is JSON already. */
export class JsonText {
  constructor(readonly pieces: AsyncIterable<string> | string[]) {}
}

export type RpcParams = unknown[] | Record<string, unknown>;
/** Gives a value for `JSON.stringify`, or `JsonText`. It runs again if it lacked bytes that are in a bucket. */
export type RpcMethod = (params: RpcParams, reading: Reading) => unknown;
export type RpcMethods = Record<string, RpcMethod>;

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && Object.getPrototypeOf(value) === Object.prototype;

/** A number that a double would spell differently keeps its text, since an id must come back as it was sent. */
function readNumber(text: string): number | LosslessNumber {
  return String(Number(text)) === text ? Number(text) : new LosslessNumber(text);
}

/** As JSON. Undefined if there is none, or if it is of a type that an id cannot have. */
function idOf(call: unknown): string | undefined {
  const id = isRecord(call) ? call.id : undefined;
  const isId = id === null || id instanceof LosslessNumber || ['string', 'number'].includes(typeof id);
  return isId ? stringify(id) : undefined;
}

function failure(id: string | undefined, { code, message, data }: RpcError): string {
  return `{"jsonrpc":"2.0","id":${id ?? null},"error":${JSON.stringify({ code, message, data })}}`;
}

/** The reply to a request or a batch. There is none to notifications. */
export async function* answerRpc(
  methods: RpcMethods,
  body: string,
  reading: Reading,
): AsyncGenerator<string> {
  let request: unknown;
  try {
    const fault = shapeFault(body);
    if (fault) throw new SyntaxError(fault);
    request = parse(body, null, readNumber);
  } catch (error) {
    yield failure(undefined, new RpcError(PARSE_ERROR, 'parse error', reasonOf(error)));
    return;
  }
  if (!Array.isArray(request)) {
    if (!isNotification(request)) yield* answerCall(methods, request, reading);
  } else if (request.length === 0) {
    yield failure(undefined, new RpcError(INVALID_REQUEST, 'empty batch'));
  } else if (request.length > MAX_BATCH_CALLS) {
    const error = new RpcError(INVALID_REQUEST, 'batch too large', { limit: MAX_BATCH_CALLS });
    yield `[${failure(idOf(request.find(idOf)), error)}]`;
  } else {
    const calls = request.filter((call) => !isNotification(call));
    for (const [at, call] of calls.entries()) {
      yield at === 0 ? '[' : ',';
      yield* answerCall(methods, call, reading);
      if (reading.pace.isDue()) await reading.pace.rest();
    }
    if (calls.length > 0) yield ']';
  }
}

function isCall(call: unknown): call is { method: string; params?: RpcParams | null } {
  if (!isRecord(call) || call.jsonrpc !== '2.0' || typeof call.method !== 'string') return false;
  return call.params == null || Array.isArray(call.params) || isRecord(call.params);
}

/** No method changes anything, so a notification need not even run. */
const isNotification = (call: unknown): boolean => isCall(call) && !('id' in call);

async function* answerCall(methods: RpcMethods, call: unknown, reading: Reading): AsyncGenerator<string> {
  const id = idOf(call);
  // Held back until it fills a part, so that a failure can still take the place of the result.
  let text = `{"jsonrpc":"2.0","id":${id},"result":`;
  let hasBegun = false;
  try {
    if (id === undefined || !isCall(call)) throw new RpcError(INVALID_REQUEST, 'invalid request');
    const { method, params } = call;
    if (!Object.hasOwn(methods, method))
      throw new RpcError(METHOD_NOT_FOUND, `the method ${method} does not exist/is not available`);
    const result = await fetching(() => methods[method](params ?? [], reading));
    for await (const piece of result instanceof JsonText ? result.pieces : [JSON.stringify(result ?? null)]) {
      text += piece;
      if (text.length < PART_LENGTH) continue;
      hasBegun = true;
      yield text;
      text = '';
    }
    text += '}';
  } catch (error) {
    const { code, message } = toErrorData(error);
    if (hasBegun || code === 'CANCELLED') throw error;
    text = failure(id, error instanceof RpcError ? error : new RpcError(INTERNAL_ERROR, message, { code }));
  }
  yield text;
}

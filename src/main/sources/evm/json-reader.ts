import { isObject, type JsonObject } from '../files/json-document';
import { logClaim } from './log-claim';
import { markListed, writeBlock, writePortalBlock, writeTransaction, type Written } from './nested-rows';
import { ObjectRows, type Source } from './object-rows';
import type { Report } from '../files/report';
import type { RowWriter } from './row-writer';
import { skippedMessage, type Skipped } from './skipped';
import { show, toCount } from './values';

/** Finds the blocks, transactions and logs in JSON values, through whatever lists and envelopes hold them. */
export class JsonReader {
  /** The first record that was not raw chain data. Decoded ones take precedence. */
  skipped?: Skipped;
  /** Whether any record was. */
  foundRows = false;
  private readonly rows: ObjectRows;
  private readonly report: Report;

  constructor(private readonly writer: RowWriter) {
    this.rows = new ObjectRows(writer);
    this.report = writer.report;
  }

  read(value: unknown, source: Source): void {
    this.rows.source = source;
    this.readValue(value);
  }

  /** An element of a list that other chunks share. One of them may skip a row that this one cannot see. */
  readElement(value: unknown, source: Source): void {
    this.rows.source = source;
    const receipt = this.readValue(value);
    if (receipt && !this.report.skipsBadRows) markListed(this.rows, [receipt]);
  }

  /** The envelope of such a list, for what its request proves. The elements left in it are read elsewhere. */
  readOutline(envelope: unknown, source: Source): void {
    this.rows.source = source;
    if (!isObject(envelope)) return;
    const reply = isObject(envelope.response) ? envelope.response : envelope;
    if (this.isSuccess(reply) && !this.report.skipsBadRows) this.addClaim(envelope.request, reply.result);
  }

  /** Returns the value's row if it is itself a transaction or receipt. */
  private readValue(value: unknown): Written | undefined {
    if (Array.isArray(value)) this.readList(value);
    else if (isObject(value)) return this.readObject(value);
    else if (value !== null) this.skip('foreign', value, []);
    return undefined;
  }

  private readList(list: unknown[]): void {
    const { badRows } = this.report;
    const receipts: Written[] = [];
    for (const element of list) {
      const receipt = this.readValue(element);
      if (receipt?.hasLogs) receipts.push(receipt);
    }
    // A null is a receipt that the node did not have.
    if (this.report.badRows === badRows && !list.includes(null)) markListed(this.rows, receipts);
  }

  private readObject(object: JsonObject): Written | undefined {
    const { rows } = this;
    const { kind, keys } = rows.shapeOf(object);
    if (kind !== 'log' && this.readWrapper(object, kind === 'foreign')) return undefined;
    if (kind === 'decoded' || kind === 'foreign') {
      this.skip(kind, object, keys);
      return undefined;
    }
    this.foundRows = true;
    if (kind === 'transaction') return writeTransaction(rows, object);
    if (kind === 'log') rows.write('log', object);
    else writeBlock(rows, object, object.receipts, undefined);
    if (kind === 'block' && Array.isArray(object.logs)) this.readList(object.logs);
    return undefined;
  }

  /** Returns false if the object is no wrapper around records. */
  private readWrapper(object: JsonObject, isUnknown: boolean): boolean {
    const block = this.unwrap(object.block);
    if (isObject(block) && this.rows.shapeOf(block).kind === 'block') {
      this.foundRows = true;
      writeBlock(this.rows, block, this.unwrap(object.receipts), this.unwrap(object.logs));
      if (Array.isArray(object.transactions)) this.readList(object.transactions);
    } else if (isObject(object.header) && 'number' in object.header) {
      this.foundRows = true;
      writePortalBlock(this.rows, object);
    } else if (!isUnknown) {
      return false;
    } else if ('response' in object) {
      this.readExchange(object.request, object.response);
    } else if (isReply(object)) {
      this.readExchange(undefined, object);
    } else if (object.method === 'eth_subscription' && isObject(object.params)) {
      this.readValue(object.params.result);
    } else {
      const members = WRAPPED.map((key) => object[key]).filter(
        (member) => isObject(member) || Array.isArray(member),
      );
      for (const member of members) this.readValue(member);
      return members.length > 0;
    }
    return true;
  }

  private readExchange(request: unknown, response: unknown): void {
    if (Array.isArray(request) && Array.isArray(response)) {
      // The replies to a batch come in any order.
      const requests = new Map(request.filter(isObject).map((each) => [each.id, each]));
      for (const reply of response) this.readExchange(isObject(reply) && requests.get(reply.id), reply);
      return;
    }
    const { badRows } = this.report;
    const result = this.unwrap(response);
    if (isObject(request) && request.method === 'eth_chainId') {
      this.writer.addChainId(toCount(result), this.rows.source.lineOf(response));
      this.foundRows = true;
    } else if (result !== undefined) {
      this.readValue(result);
      if (this.report.badRows === badRows) this.addClaim(request, result);
    }
  }

  /** The result of a reply, or undefined if it failed. Any other value stands for itself. */
  private unwrap(value: unknown): unknown {
    if (!isObject(value) || !isReply(value)) return value;
    return this.isSuccess(value) ? value.result : undefined;
  }

  private isSuccess(reply: JsonObject): boolean {
    // Etherscan puts its complaint in `result`.
    const error = reply.error ?? (reply.message === 'NOTOK' ? reply.result : undefined);
    if (error == null) return true;
    const cause = `the reply is an error, ${show((isObject(error) && error.message) || error)}.`;
    const fix = 'Fetch it again, or choose to skip bad rows (--skip-bad-rows).';
    this.report.reject(`${cause} ${fix}`, this.rows.source.lineOf(reply));
    return false;
  }

  private addClaim(request: unknown, result: unknown): void {
    if (!isObject(request) || request.method !== 'eth_getLogs' || !Array.isArray(result)) return;
    const claim = logClaim(request.params, result);
    if (claim) this.writer.claims.push(claim);
    this.foundRows = true;
  }

  private skip(kind: Skipped['kind'], value: unknown, names: string[]): void {
    const line = this.rows.source.lineOf(value);
    if (!this.skipped || (kind === 'decoded' && this.skipped.kind !== kind))
      this.skipped = { kind, line, names };
    this.report.note(`${kind} record`, line, () => skippedMessage(kind, names));
  }
}

/** Members that hold records when the object itself is none, as in Dune's `result.rows`. */
const WRAPPED = ['rows', 'data', 'blocks', 'transactions', 'transaction', 'receipts', 'receipt', 'logs'];

function isReply(object: JsonObject): boolean {
  // A trace has a `result` and an `error` of its own.
  if ('traceAddress' in object) return false;
  return (
    'result' in object ||
    ('error' in object && 'jsonrpc' in object) ||
    (isObject(object.error) && 'id' in object)
  );
}

import { toOrigin } from '../../engine/store/batch';
import { BatchBuilder, type BytesBuilder } from '../../engine/store/batch-builder';
import { BLOCKS, EVENTS, TRANSACTIONS } from '../../kinds/chain/tables';
import { FELT_BYTES, writeFelt } from '../../kinds/starknet/felt';
import { KEYS, starknetSchema } from '../../kinds/starknet/schema';
import type { JsonObject } from '../files/json-document';
import { BadRow, type Report } from '../files/report';
import type { Parsed } from '../parsed';
import { countIn, listIn, objectIn, refuse, transactionsOf, type Executed } from './shapes';

const STATUSES = new Map<unknown, number>([
  ['SUCCEEDED', 1],
  ['REVERTED', 0],
]);
/** The last second that a date can show with a year of four digits. */
const LATEST_TIME = 253_402_300_799;

/** Writes whole blocks, in the feeder gateway's form or a node's, into a batch. Both forms give the same rows. */
export class BlockWriter {
  private readonly builder = new BatchBuilder(starknetSchema);
  private readonly keyColumns = KEYS.map((name) => this.builder.tables[EVENTS].bytes[name]);
  private readonly felt = Buffer.alloc(FELT_BYTES);
  /** The order key of the row being written, as far as it is known. */
  private readonly key: number[] = [];
  private origin = 0;

  constructor(
    private readonly input: number,
    private readonly report: Report,
  ) {}

  /** False if the block is bad and left out, which is then reported. */
  write(block: JsonObject, line: number): boolean {
    const { tables } = this.builder;
    const lengths = tables.map(({ length }) => length);
    this.origin = toOrigin(this.input, line);
    this.key.length = 0;
    try {
      this.writeBlock(block);
      return true;
    } catch (error) {
      if (!(error instanceof BadRow)) throw error;
      const place = this.key.map((part, table) => `${starknetSchema.tables[table].noun} ${part}`).join(', ');
      this.report.reject(`${place && `in ${place}, `}${error.message}`, line);
      tables.forEach((table, at) => table.truncate(lengths[at]));
      return false;
    }
  }

  finish(): Parsed {
    return { batch: this.builder.finish(), claims: [], facts: [], notices: this.report.notices };
  }

  private writeBlock(block: JsonObject): void {
    const { [BLOCKS]: blocks, [EVENTS]: events } = this.builder.tables;
    const { bytes, numbers } = blocks;
    this.key[BLOCKS] = countIn(block.block_number, 'block_number');
    const row = blocks.add(this.origin, this.key);
    const executed = transactionsOf(block);
    const time = countIn(block.timestamp, 'timestamp');
    if (time > LATEST_TIME) refuse('timestamp', time, 'a time in seconds');
    numbers.time.set(row, time);
    if (block.status === 'ACCEPTED_ON_L1') numbers.acceptedOnL1.set(row, 1);
    numbers.transactionCount.set(row, executed.length);
    bytes.hash.set(row, this.read(block.block_hash, 'block_hash'));
    bytes.parentHash.set(row, this.read(block.parent_hash ?? block.parent_block_hash, 'the parent hash'));
    // Nodes say zero where the gateway names no sequencer.
    if (block.sequencer_address !== '0x0') this.setIfGiven(bytes.sequencer, row, block, 'sequencer_address');
    // The gateway once wrote roots without 0x.
    const root = block.new_root ?? block.state_root;
    if (typeof root === 'string')
      bytes.stateRoot.set(row, this.read(root.replace(/^(?!0x)/i, '0x'), 'the state root'));
    setText(bytes.version, row, block.starknet_version);

    const eventsBefore = events.length;
    executed.forEach((each, index) => this.writeTransaction(each, index));
    this.key.length = 1;
    const counts = { transaction_count: executed.length, event_count: events.length - eventsBefore };
    for (const [name, count] of Object.entries(counts)) {
      if ((block[name] ?? count) !== count) refuse(name, block[name], `the ${count} that the block holds`);
    }
  }

  private writeTransaction({ transaction, receipt }: Executed, index: number): void {
    const transactions = this.builder.tables[TRANSACTIONS];
    const { bytes, numbers } = transactions;
    this.key.length = 1;
    this.key[TRANSACTIONS] = index;
    const row = transactions.add(this.origin, this.key);
    bytes.hash.set(row, this.read(receipt.transaction_hash, 'transaction_hash'));
    const stated = transaction.transaction_hash ?? receipt.transaction_hash;
    if (stated !== receipt.transaction_hash && !Buffer.from(this.felt).equals(this.read(stated, 'its hash')))
      throw new BadRow('the receipt is of another transaction.');

    setText(bytes.type, row, transaction.type === 'INVOKE_FUNCTION' ? 'INVOKE' : transaction.type);
    const account = transaction.sender_address ?? transaction.contract_address ?? receipt.contract_address;
    if (account) bytes.from.set(row, this.read(account, 'the account'));
    numbers.status.set(row, STATUSES.get(receipt.execution_status) ?? NaN);
    setText(bytes.revertReason, row, receipt.revert_reason ?? receipt.revert_error);
    if (receipt.actual_fee) {
      // The gateway leaves the unit to the transaction's version.
      const { amount, unit } =
        typeof receipt.actual_fee === 'string'
          ? { amount: receipt.actual_fee, unit: Number(transaction.version) >= 3 ? 'FRI' : 'WEI' }
          : objectIn(receipt.actual_fee, 'actual_fee');
      const fee = this.read(amount, 'actual_fee');
      const start = fee.findIndex((byte) => byte > 0);
      bytes.fee.set(row, fee.subarray(start < 0 ? FELT_BYTES : start));
      setText(bytes.feeUnit, row, unit);
    }
    listIn(receipt.events, 'events').forEach((event, at) => this.writeEvent(event, at));
  }

  private writeEvent(value: unknown, index: number): void {
    const events = this.builder.tables[EVENTS];
    const { keyColumns } = this;
    this.key[EVENTS] = index;
    const event = objectIn(value, 'the event');
    const row = events.add(this.origin, this.key);
    events.bytes.address.set(row, this.read(event.from_address, 'from_address'));
    const keys = listIn(event.keys, 'keys');
    for (let at = 0; at < keys.length && at < keyColumns.length; at++)
      keyColumns[at].set(row, this.read(keys[at], 'a key'));
    if (keys.length > KEYS.length) events.bytes.laterKeys.set(row, readAll(keys.slice(KEYS.length), 'a key'));
    events.bytes.data.set(row, readAll(listIn(event.data, 'data'), 'a data word'));
  }

  private setIfGiven(column: BytesBuilder, row: number, record: JsonObject, name: string): void {
    if (record[name]) column.set(row, this.read(record[name], name));
  }

  /** The result lasts until the next call. */
  private read(value: unknown, name: string): Buffer {
    return writeFelt(value, this.felt) ? this.felt : refuse(name, value, 'a felt');
  }
}

function readAll(values: unknown[], name: string): Buffer {
  const felts = Buffer.allocUnsafe(values.length * FELT_BYTES);
  values.forEach((value, at) => writeFelt(value, felts, at * FELT_BYTES) || refuse(name, value, 'a felt'));
  return felts;
}

function setText(column: BytesBuilder, row: number, value: unknown): void {
  if (typeof value === 'string' && value !== '') column.set(row, Buffer.from(value));
}

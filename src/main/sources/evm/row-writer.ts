import { toOrigin } from '../../engine/store/batch';
import { BatchBuilder, type RowsBuilder } from '../../engine/store/batch-builder';
import type { Claim, Fact } from '../../engine/store/claims';
import { BLOCKS, CHAIN_ID, EVENTS, evmSchema, TOPICS, TRANSACTIONS } from '../../kinds/evm/schema';
import type { Parsed } from '../parsed';
import { Cells } from './cells';
import { NO_CELL, type Layout } from './layout';
import { BadRow, type Report } from '../files/report';
import { ADDRESS_BYTES, isAbsent, isSame, putBytes, show, toCount, toFlag, toList } from './values';

export const LEFT_OUT = -1;

/** What the newest row of a table says, as the file spells it. Neighbouring records mostly repeat it. */
class Newest {
  block = NaN;
  transaction = NaN;
  hash: unknown;
  time: unknown;
}

/** Writes blocks, transactions and logs into a batch, each with a row for every parent. */
export class RowWriter {
  readonly claims: Claim[] = [];
  /** The order key of the row last written. */
  readonly key = [NaN, NaN, NaN];
  private readonly builder = new BatchBuilder(evmSchema);
  readonly blocks = this.builder.tables[BLOCKS];
  readonly transactions = this.builder.tables[TRANSACTIONS];
  private readonly events = this.builder.tables[EVENTS];
  private readonly topicColumns = TOPICS.map((topic) => this.events.bytes[topic]);
  private readonly chainIds = new Map<number, Fact>();
  private readonly cells: Cells;
  private newestBlock = new Newest();
  private newestTransaction = new Newest();
  private origin = 0;

  constructor(
    private readonly input: number,
    readonly report: Report,
    /** The emitter of logs that name none. */
    private readonly address?: string,
    timeFormat?: string,
  ) {
    this.cells = new Cells(report, timeFormat);
  }

  /**
   * Returns the row's number in its table, or `LEFT_OUT`. `block` and `transaction` stand in for a key that
   * the record leaves to the one around it.
   */
  write(layout: Layout, values: readonly unknown[], line: number, block = NaN, transaction = NaN): number {
    const { cells, blocks, transactions, events } = this;
    cells.layout = layout;
    cells.values = values;
    cells.line = line;
    this.origin = toOrigin(this.input, line);
    const blockRows = blocks.length;
    const transactionRows = transactions.length;
    const eventRows = events.length;
    try {
      const row = this.writeRow(layout, block, transaction);
      if (layout.chainId !== NO_CELL) this.addChainId(cells.number(layout.chainId, 'count'), line);
      // EIP-155. Other types have a `v` of 0 or 1.
      else if (layout.v !== NO_CELL) this.addChainId(Math.floor((toCount(values[layout.v]) - 35) / 2), line);
      return row;
    } catch (error) {
      if (!(error instanceof BadRow)) throw error;
      this.report.reject(error.message, line);
      blocks.truncate(blockRows);
      transactions.truncate(transactionRows);
      events.truncate(eventRows);
      this.newestBlock = new Newest();
      this.newestTransaction = new Newest();
      return LEFT_OUT;
    }
  }

  /** Transactions from before EIP-155 carry 0, which names no chain. */
  addChainId(id: number, line: number): void {
    if (!(id > 0) || this.chainIds.has(id)) return;
    this.chainIds.set(id, { name: CHAIN_ID, value: String(id), origin: toOrigin(this.input, line) });
  }

  finish(): Parsed {
    const { claims, report } = this;
    return {
      batch: this.builder.finish(),
      claims,
      facts: [...this.chainIds.values()],
      notices: report.notices,
    };
  }

  private writeRow(layout: Layout, block: number, transaction: number): number {
    const { cells, key } = this;
    const removed = cells.values[layout.removed];
    if (removed && toFlag(removed) === 1) {
      this.report.note('removed log', cells.line, () => 'skipped a log that a reorg removed.');
      return LEFT_OUT;
    }
    key[BLOCKS] = cells.key(layout.blockNumber, 'block number', block);
    if (layout.kind === 'block') return this.addDetails(this.blocks, this.addBlock());

    key[TRANSACTIONS] = cells.key(layout.transactionIndex, 'transaction index', transaction);
    if (this.addsToNewestBlock()) this.addBlock();
    if (layout.kind === 'transaction') return this.addDetails(this.transactions, this.addTransaction());

    key[EVENTS] = cells.key(layout.logIndex, 'log index', NaN);
    if (this.addsToNewestTransaction()) this.addTransaction();
    return this.addLog();
  }

  private addsToNewestBlock(): boolean {
    const { layout, values } = this.cells;
    const { block, hash, time } = this.newestBlock;
    return (
      block !== this.key[BLOCKS] || adds(values[layout.blockHash], hash) || adds(values[layout.time], time)
    );
  }

  private addsToNewestTransaction(): boolean {
    const { layout, values } = this.cells;
    const { block, transaction, hash } = this.newestTransaction;
    if (block !== this.key[BLOCKS] || transaction !== this.key[TRANSACTIONS]) return true;
    return adds(values[layout.transactionHash], hash);
  }

  private addBlock(): number {
    const { cells, blocks, newestBlock: newest } = this;
    const { layout, values } = cells;
    const row = blocks.add(this.origin, this.key);
    newest.block = this.key[BLOCKS];
    newest.hash = values[layout.blockHash];
    newest.time = values[layout.time];
    cells.identifier(blocks.bytes.hash, row, layout.blockHash, 'hash', newest.hash);
    if (layout.time !== NO_CELL) blocks.numbers.time.set(row, cells.number(layout.time, 'time'));
    return row;
  }

  private addTransaction(): number {
    const { cells, transactions, newestTransaction: newest } = this;
    const { layout, values } = cells;
    const row = transactions.add(this.origin, this.key);
    newest.block = this.key[BLOCKS];
    newest.transaction = this.key[TRANSACTIONS];
    newest.hash = values[layout.transactionHash];
    cells.identifier(transactions.bytes.hash, row, layout.transactionHash, 'hash', newest.hash);
    return row;
  }

  private addDetails(table: RowsBuilder, row: number): number {
    for (const detail of this.cells.layout.details) this.cells.detail(table, row, detail);
    return row;
  }

  private addLog(): number {
    const { cells, events } = this;
    const { layout, values } = cells;
    const { address, data } = events.bytes;
    const row = events.add(this.origin, this.key);
    this.addTopics(row);
    cells.data(data, row, layout.data);
    if (cells.identifier(address, row, layout.address, 'address', values[layout.address])) return row;
    if (!putBytes(address, row, this.address, ADDRESS_BYTES))
      this.report.note('no address', cells.line, noAddress);
    return row;
  }

  private addTopics(row: number): void {
    const { cells } = this;
    const { layout, values } = cells;
    const isListed = layout.topics !== NO_CELL;
    if (!isListed && layout.topicCells[0] === NO_CELL) {
      throw new BadRow('the log has no topics. Export it again with `topics`, or with `topic0` to `topic3`.');
    }
    const topics = isListed ? toList(values[layout.topics]) : layout.topicCells.map((cell) => values[cell]);
    if (!topics) throw cells.bad(`topics ${show(values[layout.topics])} is not a list.`);
    if (topics.length > TOPICS.length) throw cells.bad(`the log has ${topics.length} topics; 4 is the most.`);
    for (let position = 0, count = 0; position < topics.length; position++) {
      const cell = isListed ? layout.topics : layout.topicCells[position];
      if (!cells.identifier(this.topicColumns[position], row, cell, 'hash', topics[position])) continue;
      if (count++ < position) throw cells.bad(`the log has topic ${position} but not the one before it.`);
    }
  }
}

function adds(value: unknown, known: unknown): boolean {
  return !isSame(value, known) && !isAbsent(value);
}

function noAddress(): string {
  return 'the log has no address. If one contract emitted all logs in the file, give its address (--address).';
}

import { hex } from '../support/anvil';
import { address, times, word } from '../support/records';
import { noSuchMethod } from './support';

export const TOKEN = address(0xa);
export const OTHER = address(0xb);

/** A chain that is computed, so that it can be long. Every `spacing`th block has a transaction with logs. */
export class GeneratedChain {
  finalized?: number;
  secondsApart = 12;
  /** The first block of each branch. A later one replaces the earlier from there on. */
  private readonly branches = [0];

  constructor(
    public head: number,
    private readonly spacing = 3,
    private readonly logsPerBlock = 2,
  ) {}

  fork(from: number, head: number) {
    this.branches.push(from);
    this.head = head;
    return this;
  }

  private branchOf = (number: number) => this.branches.findLastIndex((from) => from <= number);
  private isBusy = (number: number) => (number + this.branchOf(number) * 3) % this.spacing === 1;
  hashOf = (number: number) => word((this.branchOf(number) + 1) * 2 ** 40 + number);

  /** Of the block or transaction with this hash. */
  private numberOf(hash: string) {
    const number = Number(BigInt(hash) % 2n ** 40n);
    if (number > this.head || this.hashOf(number).slice(3) !== hash.slice(3))
      throw new Error('unknown block');
    return number;
  }

  header = (number: number) => ({
    number: hex(number),
    hash: this.hashOf(number),
    parentHash: number > 0 ? this.hashOf(number - 1) : word(0),
    timestamp: hex(1_700_000_000 + Math.floor(number * this.secondsApart)),
  });

  transactions(number: number) {
    const hash = this.hashOf(number).replace('0x0', '0xf');
    return this.isBusy(number) ? [{ hash, transactionIndex: '0x0', from: address(1), to: TOKEN }] : [];
  }

  logsOf(number: number) {
    return this.transactions(number).flatMap(({ hash }) =>
      times(this.logsPerBlock, (index) => ({
        address: index === 1 ? OTHER : TOKEN,
        topics: [word(7), this.hashOf(number)],
        data: word(index),
        blockNumber: hex(number),
        blockHash: this.hashOf(number),
        blockTimestamp: this.header(number).timestamp,
        transactionHash: hash,
        transactionIndex: '0x0',
        logIndex: hex(index),
      })),
    );
  }

  logs(addresses?: string[], from = 0, to = this.head) {
    const logs = [];
    for (let number = from; number <= to; number++)
      if (this.isBusy(number)) logs.push(...this.logsOf(number));
    return logs.filter((log) => !addresses || addresses.includes(log.address));
  }

  receipts(number: number) {
    return this.transactions(number).map(({ hash, ...rest }) => ({
      ...rest,
      transactionHash: hash,
      blockHash: this.hashOf(number),
      status: '0x1',
      logs: this.logsOf(number),
    }));
  }

  answer = (method: string, [first, whole] = []) => {
    if (method === 'eth_chainId') return '0x89';
    if (method === 'eth_getBlockReceipts') return this.receipts(this.numberOf(first));
    if (method === 'eth_getTransactionReceipt') return this.receipts(this.numberOf(first))[0];
    if (method === 'eth_getLogs') {
      const ends = first.blockHash
        ? times(2, () => this.numberOf(first.blockHash))
        : [first.fromBlock, first.toBlock];
      return this.logs(first.address, Number(ends[0]), Math.min(Number(ends[1]), this.head));
    }
    if (method !== 'eth_getBlockByNumber') throw noSuchMethod(method);
    const number = first === 'latest' ? this.head : Number(first === 'finalized' ? this.finalized : first);
    if (!(number <= this.head)) return null;
    const transactions = this.transactions(number).map((each) => (whole ? each : each.hash));
    return { ...this.header(number), transactions, logsBloom: transactions.length > 0 ? '0x0080' : '0x0000' };
  };
}

// Small made-up records in the shapes that nodes give, and the rows that they should become.
import type { Table } from './support';

export const hex = (value: number | bigint) => `0x${value.toString(16)}`;
const word = (tag: string, value: number, bytes = 32) =>
  `0x${tag}${String(value).padStart(bytes * 2 - 2, '0')}`;
export const plain = (value: string) => value.slice(2);

export const blockHash = (block: number) => word('b1', block);
export const transactionHash = (block: number, index: number) => word('7a', block * 1000 + index);
export const address = (id: number) => word('ad', id, 20);
export const topic = (id: number) => word('dd', id);
export const time = (block: number) => 1704412823 + block * 12;

export function log(block: number, transaction: number, index: number) {
  return {
    address: address(index % 3),
    topics: Array.from({ length: (block + index) % 5 }, (_, position) => topic(position + index)),
    data: `0x${'c0fe'.repeat(index % 4)}`,
    blockNumber: hex(block),
    blockHash: blockHash(block),
    blockTimestamp: hex(time(block)),
    transactionHash: transactionHash(block, transaction),
    transactionIndex: hex(transaction),
    logIndex: hex(index),
    removed: false,
  };
}
export type Log = ReturnType<typeof log>;

export function transaction(block: number, index: number) {
  return {
    blockNumber: hex(block),
    hash: transactionHash(block, index),
    transactionIndex: hex(index),
    from: address(9),
    to: null,
    nonce: '0x0',
    value: '0xde0b6b3a7640001',
  };
}

export function receipt(block: number, index: number) {
  return {
    blockNumber: hex(block),
    transactionHash: transactionHash(block, index),
    transactionIndex: hex(index),
    status: '0x1',
    cumulativeGasUsed: hex(21000 * (index + 1)),
    logs: [log(block, index, index * 2), log(block, index, index * 2 + 1)],
  };
}

export function block(number: number) {
  return {
    number: hex(number),
    hash: blockHash(number),
    parentHash: blockHash(number - 1),
    timestamp: hex(time(number)),
    gasUsed: '0xa410',
    transactions: [transaction(number, 0), transaction(number, 1)],
  };
}

export const receipts = (number: number) => [receipt(number, 0), receipt(number, 1)];
export const logs = [7, 8, 9].flatMap(receipts).flatMap((each) => each.logs);

export const reply = (result: unknown) => ({ jsonrpc: '2.0', id: 1, result });
export const call = (method: string, params: unknown[], result: unknown) => ({
  request: { jsonrpc: '2.0', id: 1, method, params },
  response: reply(result),
});
export const ndjson = (values: unknown[]) => values.map((value) => `${JSON.stringify(value)}\n`).join('');
export const pretty = (value: unknown) => JSON.stringify(value, null, 2);

export function csv(rows: Record<string, unknown>[], separator = ','): string {
  const cell = (value: unknown) => {
    const text = typeof value === 'string' ? value : value == null ? '' : JSON.stringify(value);
    return text.includes(separator) || /["\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
  };
  const lines = [Object.keys(rows[0]), ...rows.map((row) => Object.values(row))];
  return lines.map((cells) => `${cells.map(cell).join(separator)}\n`).join('');
}

/** A log as ethereum-etl and BigQuery name and spell it. */
export function tableLog(each: Log) {
  return {
    log_index: Number(each.logIndex),
    transaction_hash: each.transactionHash,
    transaction_index: Number(each.transactionIndex),
    block_hash: each.blockHash,
    block_number: Number(each.blockNumber),
    block_timestamp: Number(each.blockTimestamp),
    address: each.address,
    data: each.data,
    topics: each.topics.join(','),
  };
}

export function rowsOf(list: Log[]) {
  const rows = { blocks: {} as Table, transactions: {} as Table, events: {} as Table };
  for (const each of list) {
    const key = [each.blockNumber, each.transactionIndex, each.logIndex].map(Number);
    rows.blocks[key[0]] = { hash: plain(each.blockHash), time: Number(each.blockTimestamp) };
    rows.transactions[`${key[0]}-${key[1]}`] = { hash: plain(each.transactionHash) };
    rows.events[key.join('-')] = {
      address: plain(each.address),
      data: plain(each.data),
      ...Object.fromEntries(each.topics.map((value, position) => [`topic${position}`, plain(value)])),
    };
  }
  return rows;
}

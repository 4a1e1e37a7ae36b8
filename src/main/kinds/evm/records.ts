import type { EvmBlock, EvmEvent, EvmTransaction } from '../../../shared/evm';
import type { StoredRow } from '../../engine/store/stored-row';
import { nameType } from './labels';
import { amountText, EVENTS, TOPICS } from './schema';

function hex(row: StoredRow, column: string): string | null {
  const value = row.bytes(column);
  return value && `0x${value.toString('hex')}`;
}

function amount(row: StoredRow, column: string): string | null {
  const value = row.bytes(column);
  return value && amountText(value);
}

function timeOf(block: StoredRow): string | null {
  const seconds = block.number('time');
  return seconds === null ? null : new Date(seconds * 1000).toISOString();
}

export function toBlock(row: StoredRow): EvmBlock {
  return {
    number: row.key[0],
    hash: hex(row, 'hash'),
    parentHash: hex(row, 'parentHash'),
    time: timeOf(row),
    miner: hex(row, 'miner'),
    gasUsed: row.number('gasUsed'),
    gasLimit: amount(row, 'gasLimit'),
    baseFeePerGas: amount(row, 'baseFeePerGas'),
    difficulty: amount(row, 'difficulty'),
    size: row.number('size'),
    extraData: hex(row, 'extraData'),
    stateRoot: hex(row, 'stateRoot'),
    transactionsRoot: hex(row, 'transactionsRoot'),
    receiptsRoot: hex(row, 'receiptsRoot'),
    transactionCount: row.number('transactionCount'),
  };
}

export function toTransaction(row: StoredRow): EvmTransaction {
  return {
    blockNumber: row.key[0],
    transactionIndex: row.key[1],
    hash: hex(row, 'hash'),
    from: hex(row, 'from'),
    to: hex(row, 'to'),
    nonce: amount(row, 'nonce'),
    value: amount(row, 'value'),
    gas: amount(row, 'gas'),
    gasPrice: amount(row, 'gasPrice'),
    maxFeePerGas: amount(row, 'maxFeePerGas'),
    maxPriorityFeePerGas: amount(row, 'maxPriorityFeePerGas'),
    input: hex(row, 'input'),
    type: row.number('type'),
    status: row.number('status'),
    gasUsed: row.number('gasUsed'),
    cumulativeGasUsed: row.number('cumulativeGasUsed'),
    effectiveGasPrice: amount(row, 'effectiveGasPrice'),
    contractAddress: hex(row, 'contractAddress'),
    events: row.countBelow(EVENTS),
  };
}

export function toEvent(row: StoredRow): EvmEvent {
  const [blockNumber, transactionIndex, logIndex] = row.key;
  const transaction = row.parent();
  const block = transaction.parent();
  const transactionHash = hex(transaction, 'hash');
  const topics: string[] = [];
  for (const column of TOPICS) {
    const topic = hex(row, column);
    if (topic === null) break;
    topics.push(topic);
  }
  const { type, label } = nameType(topics[0]?.slice(2) ?? '');
  return {
    id: `${blockNumber}-${transactionIndex}-${logIndex}`,
    time: timeOf(block),
    type,
    label,
    case: transactionHash ?? `${blockNumber}-${transactionIndex}`,
    blockNumber,
    blockHash: hex(block, 'hash'),
    transactionHash,
    transactionIndex,
    logIndex,
    address: hex(row, 'address'),
    topics,
    data: hex(row, 'data'),
  };
}

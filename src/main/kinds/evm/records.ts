import type { EvmBlock, EvmEvent, EvmTransaction } from '../../../shared/evm';
import type { StoredRow } from '../../engine/store/stored-row';
import { amountOf, timeOf } from '../chain/records';
import { EVENTS, TOPICS } from './schema';
import type { Names } from './vocabulary';

const toHex = (value: Buffer): string => `0x${value.toString('hex')}`;

function hex(row: StoredRow, column: string): string | null {
  const value = row.bytes(column);
  return value && toHex(value);
}

export function toBlock(row: StoredRow): EvmBlock {
  return {
    number: row.key[0],
    hash: hex(row, 'hash'),
    parentHash: hex(row, 'parentHash'),
    time: timeOf(row),
    miner: hex(row, 'miner'),
    gasUsed: row.number('gasUsed'),
    gasLimit: amountOf(row, 'gasLimit'),
    baseFeePerGas: amountOf(row, 'baseFeePerGas'),
    difficulty: amountOf(row, 'difficulty'),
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
    nonce: amountOf(row, 'nonce'),
    value: amountOf(row, 'value'),
    gas: amountOf(row, 'gas'),
    gasPrice: amountOf(row, 'gasPrice'),
    maxFeePerGas: amountOf(row, 'maxFeePerGas'),
    maxPriorityFeePerGas: amountOf(row, 'maxPriorityFeePerGas'),
    input: hex(row, 'input'),
    type: row.number('type'),
    status: row.number('status'),
    gasUsed: row.number('gasUsed'),
    cumulativeGasUsed: row.number('cumulativeGasUsed'),
    effectiveGasPrice: amountOf(row, 'effectiveGasPrice'),
    contractAddress: hex(row, 'contractAddress'),
    events: row.countBelow(EVENTS),
  };
}

export function toEvent(row: StoredRow, { types, catalog }: Names): EvmEvent {
  const [blockNumber, transactionIndex, logIndex] = row.key;
  const transaction = row.parent();
  const block = transaction.parent();
  const transactionHash = hex(transaction, 'hash');
  const topics: Buffer[] = [];
  for (const column of TOPICS) {
    const topic = row.bytes(column);
    if (topic === null) break;
    topics.push(topic);
  }
  const { type, label } = types.nameType(topics[0]?.toString('hex') ?? '');
  const address = hex(row, 'address');
  const data = row.bytes('data');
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
    address,
    topics: topics.map(toHex),
    data: data && toHex(data),
    ...catalog.decode(address, topics, data),
  };
}

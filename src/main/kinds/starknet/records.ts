import type { StarknetBlock, StarknetEvent, StarknetTransaction } from '../../../shared/starknet';
import type { StoredRow } from '../../engine/store/stored-row';
import { amountOf, timeOf } from '../chain/records';
import { EVENTS } from '../chain/tables';
import { feltText, feltTexts } from './felt';
import { DATA, KEYS, LATER_KEYS } from './schema';
import { starknetTypes } from './selectors';

export function feltOf(row: StoredRow, column: string): string | null {
  const value = row.bytes(column);
  return value && feltText(value);
}

const textOf = (row: StoredRow, column: string): string | null => row.bytes(column)?.toString() ?? null;

function keysOf(event: StoredRow): string[] {
  const keys: string[] = [];
  for (const column of KEYS) {
    const key = feltOf(event, column);
    if (key === null) return keys;
    keys.push(key);
  }
  return keys.concat(feltTexts(event.bytes(LATER_KEYS.column)));
}

export function toBlock(row: StoredRow): StarknetBlock {
  return {
    number: row.key[0],
    hash: feltOf(row, 'hash'),
    parentHash: feltOf(row, 'parentHash'),
    time: timeOf(row),
    sequencer: feltOf(row, 'sequencer'),
    stateRoot: feltOf(row, 'stateRoot'),
    version: textOf(row, 'version'),
    transactionCount: row.number('transactionCount'),
  };
}

export function toTransaction(row: StoredRow): StarknetTransaction {
  return {
    blockNumber: row.key[0],
    transactionIndex: row.key[1],
    hash: feltOf(row, 'hash'),
    type: textOf(row, 'type'),
    from: feltOf(row, 'from'),
    status: row.number('status'),
    revertReason: textOf(row, 'revertReason'),
    fee: amountOf(row, 'fee'),
    feeUnit: textOf(row, 'feeUnit'),
    events: row.countBelow(EVENTS),
  };
}

export function toEvent(row: StoredRow): StarknetEvent {
  const [blockNumber, transactionIndex, eventIndex] = row.key;
  const transaction = row.parent();
  const block = transaction.parent();
  const transactionHash = feltOf(transaction, 'hash');
  const { type, label } = starknetTypes.nameType(row.bytes(KEYS[0])?.toString('hex') ?? '');
  return {
    id: row.key.join('-'),
    time: timeOf(block),
    type,
    label,
    case: transactionHash ?? `${blockNumber}-${transactionIndex}`,
    blockNumber,
    blockHash: feltOf(block, 'hash'),
    transactionHash,
    transactionIndex,
    eventIndex,
    address: feltOf(row, 'address') ?? '',
    keys: keysOf(row),
    data: feltTexts(row.bytes(DATA.column)),
  };
}

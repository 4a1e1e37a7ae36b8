import type { StoredRow } from '../../engine/store/stored-row';
import { amountText } from './tables';

export function amountOf(row: StoredRow, column: string): string | null {
  const value = row.bytes(column);
  return value && amountText(value);
}

export function timeOf(block: StoredRow): string | null {
  const seconds = block.number('time');
  return seconds === null ? null : new Date(seconds * 1000).toISOString();
}

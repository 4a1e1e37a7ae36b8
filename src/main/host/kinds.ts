import type { DatasetRecord } from '../engine/query/record';
import { evm } from '../kinds/evm/kind';
import type { Dialect, Kind } from '../kinds/kind';
import { log } from '../kinds/log/kind';

export const kinds: Record<string, Kind> = { evm, log };

const dialects = new WeakMap<DatasetRecord, Dialect>();

export function dialectOf(record: DatasetRecord): Dialect {
  const dialect = dialects.get(record) ?? kinds[record.kind].dialect(record);
  dialects.set(record, dialect);
  return dialect;
}

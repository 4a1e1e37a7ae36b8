import type { DatasetRecord } from '../engine/query/record';
import { CHAIN_ID } from '../kinds/chain/tables';
import { evm } from '../kinds/evm/kind';
import type { Dialect, Kind } from '../kinds/kind';
import { log } from '../kinds/log/kind';
import { starknet } from '../kinds/starknet/kind';

export const kinds: Record<string, Kind> = { evm, starknet, log };

export function chainIdOf({ kind, facts }: DatasetRecord): number | string | null {
  return (CHAIN_ID in facts && kinds[kind].chain?.toChainId(facts[CHAIN_ID])) || null;
}

const dialects = new WeakMap<DatasetRecord, Dialect>();

export function dialectOf(record: DatasetRecord): Dialect {
  const dialect = dialects.get(record) ?? kinds[record.kind].dialect(record);
  dialects.set(record, dialect);
  return dialect;
}

import type { Counters } from '../../engine/mining/counters';
import { decodingOf } from '../event-types';
import type { Selection } from '../selection';
import { argumentColumns } from './argument-columns';
import { evmColumns, starknetColumns } from './chain-columns';
import type { Column, Table } from './column';
import { logTable, START_COLUMN } from './log-columns';
import { distinctNames } from './names';

export async function tableOf(selection: Selection, counters: Counters): Promise<Table> {
  const { version, perspective } = selection;
  const { kind, log } = version.record;
  if (kind === 'log') return logTable(log, perspective);
  if (kind === 'starknet') return { fixed: starknetColumns(perspective), attributes: [] };
  return { fixed: evmColumns(perspective), ...argumentColumns(await decodingOf(selection, counters)) };
}

export function timeColumn({ fixed }: Table): Column {
  return fixed.filter(({ name }) => name === 'time' || name === 'block_timestamp')[0];
}

/** The columns side by side. Names differ by more than letter case, which SQL engines ignore. */
export function flatten({ fixed, attributes }: Table): { names: string[]; columns: Column[] } {
  const fixedNames = fixed.map(({ name }) => name);
  const attributeNames = distinctNames(
    attributes.map(({ name }) => name),
    [...fixedNames, START_COLUMN],
    (name) => name.toLowerCase(),
  );
  return { names: [...fixedNames, ...attributeNames], columns: [...fixed, ...attributes] };
}

import type { ReactNode } from 'react';
import { formatCount, shortHex } from '../format';
import { useDataset } from './DatasetScope';
import { FilterValue } from './FilterValue';
import { Hex } from './Hex';

/** Below 2^96, a felt is more likely an amount or an id than a hash. */
const NUMBER_LENGTH = '0x'.length + 24;

interface Props {
  value: string;
  /** A click filters on it, if the dataset has it. */
  field: string;
  short?: boolean;
}

export function Felt({ value, field, short }: Props): ReactNode {
  const hex = short ? shortHex(value) : value;
  const text = value.length <= NUMBER_LENGTH ? formatCount(BigInt(value)) : hex;
  const shown = useDataset().fields.includes(field) ? (
    <FilterValue field={field} value={value} tabIndex={short ? -1 : undefined}>
      {text}
    </FilterValue>
  ) : (
    text
  );
  if (short) return <code>{shown}</code>;
  return (
    <Hex value={value} what="felt">
      {shown}
    </Hex>
  );
}

import type { ReactNode } from 'react';
import { formatCount, shortHex } from '../format';
import { Address } from './Address';
import { useDataset } from './DatasetScope';
import { FilterValue } from './FilterValue';
import { Hex } from './Hex';

/** Below 2^96, a felt is more likely an amount or an id. From 2^200 on, it may be an address. */
const NUMBER_LENGTH = '0x'.length + 24;
const ADDRESS_LENGTH = '0x'.length + 50;

interface Props {
  value: string;
  /** A click filters on it. Where the dataset has no such field, it filters on any word of the data. */
  field: string;
  short?: boolean;
}

export function Felt({ value, field: wanted, short }: Props): ReactNode {
  const field = useDataset().fields.includes(wanted) ? wanted : 'data';
  if (value.length > ADDRESS_LENGTH && field !== 'key0')
    return <Address value={value} field={field} short={short} />;
  const hex = short ? shortHex(value) : value;
  const filter = (
    <FilterValue field={field} value={value} tabIndex={short ? -1 : undefined}>
      {value.length <= NUMBER_LENGTH ? formatCount(BigInt(value)) : hex}
    </FilterValue>
  );
  if (short) return <code>{filter}</code>;
  return (
    <Hex value={value} what="felt">
      {filter}
    </Hex>
  );
}

import type { ReactNode } from 'react';
import { shortHex } from '../format';
import { FilterValue } from './FilterValue';
import { Hex } from './Hex';
import { Unknown } from './Unknown';

interface Props {
  value: string | null;
  /** The query field that a click filters on. */
  field: string;
  short?: boolean;
}

export function Address({ value, field, short }: Props): ReactNode {
  if (value === null) return <Unknown />;
  const filter = (
    <FilterValue field={field} value={value} tabIndex={short ? -1 : undefined}>
      {short ? shortHex(value) : value}
    </FilterValue>
  );
  if (short) return <code>{filter}</code>;
  return (
    <Hex value={value} what="address">
      {filter}
    </Hex>
  );
}

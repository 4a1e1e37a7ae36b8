import type { ReactNode } from 'react';
import { shortHex } from '../format';
import { Address } from './Address';
import { FilterValue } from './FilterValue';
import { Hex } from './Hex';

// Small numbers, such as token ids, are zero-padded too. No real address starts with 28 zero digits.
const SMALL_NUMBER = /^0x0{52}(?!0{12})/;
const PADDED_ADDRESS = /^0x0{24}([\da-f]{40})$/;

interface Props {
  value: string;
  position: number;
  short?: boolean;
}

export function Topic({ value, position, short }: Props): ReactNode {
  const field = `topic${position}`;
  const isNumber = SMALL_NUMBER.test(value);
  const address = isNumber ? undefined : PADDED_ADDRESS.exec(value)?.[1];
  if (address) return <Address value={`0x${address}`} field={field} short={short} />;

  const hex = short ? shortHex(value) : value;
  const filter = (
    <FilterValue field={field} value={value} tabIndex={short ? -1 : undefined}>
      {isNumber ? BigInt(value).toString() : hex}
    </FilterValue>
  );
  if (short) return <code className="muted">{filter}</code>;
  return (
    <Hex value={value} what="topic">
      {filter}
    </Hex>
  );
}

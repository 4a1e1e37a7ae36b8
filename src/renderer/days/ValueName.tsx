import type { ReactNode } from 'react';
import type { ValueCount } from '../../shared/charts';
import { shortHex } from '../format';
import { Address } from '../values/Address';
import { FilterValue } from '../values/FilterValue';
import { TypeLabel } from '../values/TypeLabel';

const ADDRESS_FIELDS = ['address', 'tx.from', 'tx.to'];

interface Props extends Omit<ValueCount, 'count'> {
  field: string;
  isChain: boolean;
}

/** A counted value, which a click adds to the filter. */
export function ValueName({ field, value, label, isChain }: Props): ReactNode {
  if (field === 'type' || field === 'activity') return <TypeLabel field={field} type={value} label={label} />;
  if (isChain && ADDRESS_FIELDS.includes(field))
    return <Address short tabIndex={0} field={field} value={value} />;
  // A topic that holds an address or a number differs from the next only at its end.
  const short = shortHex(label.replace(/^0x0{24,}(?=.)/, '0x'));
  return (
    <FilterValue field={field} value={value}>
      {isChain && label.startsWith('0x') ? <code>{short}</code> : label}
    </FilterValue>
  );
}

import type { ReactNode } from 'react';
import { formatCount, plural } from '../format';
import { Unknown } from './Unknown';

/** One word below 2^128. Above that it is more likely an address, a hash or "unlimited". */
const AMOUNT = /^0x0{32}[\da-f]{32}$/;

export function DataSummary({ value }: { value: string | null }): ReactNode {
  if (value === null) return <Unknown />;
  if (AMOUNT.test(value))
    return (
      <span title="The data as a raw number">
        {formatCount(BigInt(value))} <span className="muted">raw</span>
      </span>
    );
  return value !== '0x' && <span className="muted">{plural(value.length / 2 - 1, 'byte')}</span>;
}

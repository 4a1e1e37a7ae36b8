import type { ReactNode } from 'react';
import { formatUnits } from '../format';
import { Unknown } from './Unknown';

const DECIMALS = { ether: 18, STRK: 18, raw: 0, gwei: 9, bytes: 0, '': 0 };

interface Props {
  /** In wei, where the unit is ether or gwei. */
  value: string | number | null;
  unit?: keyof typeof DECIMALS;
}

export function Quantity({ value, unit = '' }: Props): ReactNode {
  if (value === null) return <Unknown />;
  return (
    <span>
      {formatUnits(String(value), DECIMALS[unit])}
      {unit && <span className="muted"> {unit}</span>}
    </span>
  );
}

import type { ReactNode } from 'react';
import type { StarknetTransaction } from '../../shared/starknet';
import { Quantity } from './Quantity';

const UNITS = new Map<string | null, 'ether' | 'STRK'>([
  ['WEI', 'ether'],
  ['FRI', 'STRK'],
]);

export function Fee({ fee, feeUnit }: StarknetTransaction): ReactNode {
  return <Quantity value={fee} unit={UNITS.get(feeUnit) ?? 'raw'} />;
}

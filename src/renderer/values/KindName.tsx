import type { ReactNode } from 'react';
import type { DatasetSummary } from '../../shared/replies';

const NAMES = { evm: 'EVM chain', starknet: 'Starknet', log: 'Event log' };

export function KindName({ dataset: { kind, chainId } }: { dataset: DatasetSummary }): ReactNode {
  return (
    <span>
      {NAMES[kind]} {chainId}
    </span>
  );
}

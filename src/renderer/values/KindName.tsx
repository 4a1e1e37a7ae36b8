import type { ReactNode } from 'react';
import type { DatasetSummary } from '../../shared/replies';

const NAMES = { evm: 'Chain', starknet: 'Starknet', log: 'Event log' };

export function KindName({ dataset: { kind, chainId } }: { dataset: DatasetSummary }): ReactNode {
  return <span>{chainId === null ? NAMES[kind] : `${NAMES[kind]} ${chainId}`}</span>;
}

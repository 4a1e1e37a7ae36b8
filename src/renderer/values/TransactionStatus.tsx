import type { ReactNode } from 'react';
import { Unknown } from './Unknown';

export function TransactionStatus({ status }: { status: number | null }): ReactNode {
  if (status === null) return <Unknown />;
  return status === 0 ? (
    <span className="badge error">Failed</span>
  ) : (
    <span className="success">Success</span>
  );
}

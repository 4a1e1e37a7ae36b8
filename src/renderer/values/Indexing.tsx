import type { ReactNode } from 'react';

export function Indexing({ share }: { share: number }): ReactNode {
  return (
    <span className="badge" title="Answers are complete meanwhile, only slower">
      <span className="spinner" /> Indexing {Math.floor(share * 100)}%
    </span>
  );
}

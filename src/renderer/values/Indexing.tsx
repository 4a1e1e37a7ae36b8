import type { ReactNode } from 'react';

export function Indexing(): ReactNode {
  return (
    <span className="badge" title="Answers are complete meanwhile, only slower">
      <span className="spinner" /> Indexing
    </span>
  );
}

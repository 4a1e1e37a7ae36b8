import type { ReactNode } from 'react';
import { Unknown } from '../values/Unknown';
import './ui.css';

/** One entry of a `<dl className="fields">`. */
export function Field({ name, children }: { name: string; children: ReactNode }): ReactNode {
  return (
    <div>
      <dt>{name}</dt>
      <dd>{children ?? <Unknown />}</dd>
    </div>
  );
}

import type { ReactNode } from 'react';
import { Unknown } from '../values/Unknown';
import './ui.css';

/** One entry of a `<dl className="fields">`. */
export function Field({
  name,
  note,
  children,
}: {
  name: string;
  note?: string;
  children: ReactNode;
}): ReactNode {
  return (
    <div>
      <dt>
        {name} {note && <code>{note}</code>}
      </dt>
      <dd>{children ?? <Unknown />}</dd>
    </div>
  );
}

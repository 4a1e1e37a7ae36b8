import type { ReactNode } from 'react';
import { CopyButton } from './CopyButton';
import { Unknown } from './Unknown';

interface Props {
  value: string | null;
  what: string;
  /** Shown in place of the bare value, such as a link. */
  children?: ReactNode;
}

/** A hash or address in full, with a copy button. */
export function Hex({ value, what, children }: Props): ReactNode {
  if (value === null) return <Unknown />;
  return (
    <span className="hex">
      <code>{children ?? value}</code>
      <CopyButton text={value} what={what} />
    </span>
  );
}

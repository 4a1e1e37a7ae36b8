import type { ReactNode } from 'react';
import './values.css';

export function Unknown(): ReactNode {
  return (
    <span className="unknown" title="No imported file gave this field">
      unknown
    </span>
  );
}

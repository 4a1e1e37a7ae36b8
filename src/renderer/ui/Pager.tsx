import { ChevronLeft, ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { formatCount } from '../format';
import { IconButton } from './IconButton';

interface Props {
  /** What is paged, in the plural. */
  of: string;
  offset: number;
  size: number;
  total: number;
  onTurn: (offset: number) => void;
}

export function Pager({ of, offset, size, total, onTurn }: Props): ReactNode {
  if (total <= size && offset === 0) return null;
  const end = Math.min(offset + size, total);
  return (
    <nav className="row tight end nowrap" aria-label={`Pages of ${of}`}>
      <span className="muted">
        {formatCount(offset + 1)}–{formatCount(end)}
      </span>
      <IconButton
        icon={ChevronLeft}
        label="Previous page"
        disabled={offset === 0}
        onClick={() => onTurn(offset - size)}
      />
      <IconButton
        icon={ChevronRight}
        label="Next page"
        disabled={end === total}
        onClick={() => onTurn(end)}
      />
    </nav>
  );
}

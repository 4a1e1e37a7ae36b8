import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { IconButton } from './IconButton';
import './ui.css';

interface Props {
  label: string;
  title: ReactNode;
  onClose: () => void;
  children: ReactNode;
}

export function SidePanel({ label, title, onClose, children }: Props): ReactNode {
  return (
    <aside className="side-panel" aria-label={label} onKeyDown={({ key }) => key === 'Escape' && onClose()}>
      <header>
        <h2>{title}</h2>
        <IconButton icon={X} label="Close details" onClick={onClose} />
      </header>
      {children}
    </aside>
  );
}

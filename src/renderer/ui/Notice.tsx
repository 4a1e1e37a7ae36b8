import { CircleAlert, Info, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import './ui.css';

const ICONS = { info: Info, warning: TriangleAlert, error: CircleAlert };

interface Props {
  tone: keyof typeof ICONS;
  id?: string;
  children: ReactNode;
}

export function Notice({ tone, id, children }: Props): ReactNode {
  const Icon = ICONS[tone];
  return (
    <div id={id} className={`notice ${tone}`} role={tone === 'error' ? 'alert' : 'note'}>
      <Icon />
      <div>{children}</div>
    </div>
  );
}

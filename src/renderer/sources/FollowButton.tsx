import { Radio } from 'lucide-react';
import type { ReactNode } from 'react';
import { useOpenFollow } from './FollowProvider';

interface Props {
  dataset?: string;
  className?: string;
  children?: ReactNode;
}

export function FollowButton({ dataset, className = 'button', children = 'Follow' }: Props): ReactNode {
  const open = useOpenFollow();
  return (
    <button
      className={className}
      title="Follow a node, portal, Kafka topic or file"
      onClick={() => open(dataset)}
    >
      <Radio /> {children}
    </button>
  );
}

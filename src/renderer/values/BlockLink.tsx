import type { ReactNode } from 'react';
import { formatCount } from '../format';
import { blockUrl } from '../routes';

interface Props {
  dataset: string;
  number: number;
  tabIndex?: number;
}

export function BlockLink({ dataset, number, tabIndex }: Props): ReactNode {
  return (
    <a href={blockUrl(dataset, number)} tabIndex={tabIndex}>
      {formatCount(number)}
    </a>
  );
}

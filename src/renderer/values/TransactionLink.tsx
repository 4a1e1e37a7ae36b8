import type { ReactNode } from 'react';
import { shortHex } from '../format';
import { transactionUrl } from '../routes';

interface Props {
  dataset: string;
  blockNumber: number;
  transactionIndex: number;
  hash: string | null;
  short?: boolean;
  tabIndex?: number;
}

export function TransactionLink(props: Props): ReactNode {
  const { dataset, blockNumber, transactionIndex, hash, short, tabIndex } = props;
  const text = hash ?? `#${transactionIndex}`;
  return (
    <a
      href={transactionUrl(dataset, blockNumber, transactionIndex)}
      title={hash ?? undefined}
      tabIndex={tabIndex}
    >
      <code>{short ? shortHex(text) : text}</code>
    </a>
  );
}

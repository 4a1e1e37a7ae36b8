import type { ReactNode } from 'react';
import type { Selection } from '../dataset/selection';
import { shortHex } from '../format';
import { caseUrl } from '../routes';

interface Props extends Omit<Selection, 'query'> {
  id: string;
  /** The event to point out in the timeline. */
  event?: string;
  tabIndex?: number;
}

export function CaseLink({ dataset, perspective, id, event, tabIndex }: Props): ReactNode {
  return (
    <a
      className="ellipsis"
      href={caseUrl(dataset.name, id, perspective, event)}
      title={id}
      tabIndex={tabIndex}
    >
      {/^0x[\da-f]{40,}$/i.test(id) ? <code>{shortHex(id)}</code> : id}
    </a>
  );
}

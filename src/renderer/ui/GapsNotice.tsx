import type { ReactNode } from 'react';
import { sizeOf, type Range } from '../../shared/ranges';
import type { Gaps } from '../../shared/replies';
import { formatCount, plural } from '../format';
import { Notice } from './Notice';

const IN_SUMMARY = 2;
const IN_LIST = 500;

function rangeText(range: Range): string {
  const [from, to] = range.map(formatCount);
  return from === to ? from : `${from}–${to}`;
}

function listText(gaps: Range[], limit: number): string {
  const shown = gaps.slice(0, limit).map(rangeText).join(', ');
  return gaps.length > limit ? `${shown} and ${plural(gaps.length - limit, 'more range')}` : shown;
}

export function GapsNotice({ gaps, partial }: Gaps): ReactNode {
  if (!partial) return null;
  const blocks = sizeOf(gaps);
  return (
    <Notice tone="warning">
      <details>
        <summary>
          <strong>Partial history.</strong> Events may be missing in {blocks === 1 ? 'block' : 'blocks'}{' '}
          {listText(gaps, IN_SUMMARY)}.
        </summary>
        <p>
          No import vouches for all events of {plural(blocks, 'block')}. Import their receipts, or, if a file
          of logs is complete, import it with the blocks it covers.
        </p>
        {gaps.length > IN_SUMMARY && <p className="gap-list">{listText(gaps, IN_LIST)}</p>}
      </details>
    </Notice>
  );
}

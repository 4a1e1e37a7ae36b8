import type { ReactNode } from 'react';
import { untilDoubled } from '../api/answers';
import { useSelected } from '../api/use-reply';
import type { Selection } from '../dataset/selection';
import { formatCount, plural } from '../format';
import { Notice } from '../ui/Notice';
import { useRemembered } from '../ui/use-remembered';

export function FoldOffer({ dataset, perspective, onFold }: Selection & { onFold: () => void }): ReactNode {
  const [declined, setDeclined] = useRemembered(`declined folding ${dataset.name}`, false);
  const open = !declined && !perspective.foldCase;
  const whole = { dataset, query: '' };
  const exact = useSelected(
    'stats',
    { ...whole, perspective: { case: perspective.case } },
    {},
    open,
    untilDoubled,
  );
  const folded = useSelected(
    'stats',
    { ...whole, perspective: { case: perspective.case, foldCase: true } },
    {},
    open,
    untilDoubled,
  );
  // One old and one new answer would differ for other reasons.
  if (!open || exact.isPlaceholderData || folded.isPlaceholderData) return null;
  if (!exact.data || folded.data?.events !== exact.data.events || folded.data.cases >= exact.data.cases)
    return null;
  return (
    <Notice tone="info">
      Some case ids differ only in letter case: {plural(exact.data.cases, 'case')} would be{' '}
      {formatCount(folded.data.cases)}.{' '}
      <button className="link" onClick={onFold}>
        Fold them
      </button>
      {' · '}
      <button className="link" onClick={() => setDeclined(true)}>
        Keep them apart
      </button>
    </Notice>
  );
}

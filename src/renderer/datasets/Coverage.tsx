import type { ReactNode } from 'react';
import { intersect, sizeOf, subtract } from '../../shared/ranges';
import type { DatasetSummary } from '../../shared/replies';
import { useReply } from '../api/use-reply';
import { formatCount, plural } from '../format';
import { BlockSpan } from '../values/BlockSpan';

/** The blocks from the first to the last, with those marked whose events may be missing. */
export function Coverage({ dataset }: { dataset: DatasetSummary }): ReactNode {
  const { firstBlock, lastBlock, finalized } = dataset;
  const { data, error } = useReply('count', dataset, {});
  if (firstBlock === null || lastBlock === null) return <span className="muted">No blocks</span>;
  const span = lastBlock - firstBlock + 1;
  const gaps = intersect(data?.gaps ?? [], [[firstBlock, lastBlock]]);
  const whole = span - sizeOf(gaps);
  // The rarer kind of block is drawn on top.
  const layers = Object.entries({ gaps, covered: subtract([[firstBlock, lastBlock]], gaps) }).map(
    ([name, ranges]) => (
      <path
        key={name}
        className={name}
        d={ranges
          .map(([from, to]) => `M${from - firstBlock} 0h${to - from + 1}v1H${from - firstBlock}z`)
          .join('')}
      />
    ),
  );
  return (
    <>
      <BlockSpan dataset={dataset} />
      <svg className="coverage" viewBox={`0 0 ${span} 1`} preserveAspectRatio="none" aria-hidden>
        {data && (whole < span / 2 ? layers : layers.toReversed())}
      </svg>
      <small>
        {error?.message}
        {data &&
          (whole < span ? `May lack events in ${formatCount(span - whole)} of ` : 'All events of ') +
            plural(span, 'block')}
        {finalized && `, final to ${formatCount(finalized.number)}`}
      </small>
    </>
  );
}

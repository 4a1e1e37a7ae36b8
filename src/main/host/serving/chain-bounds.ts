import type { Range } from '../../../shared/ranges';
import type { Version } from '../../engine/query/version';

/** The first and last block that the dataset speaks for. A block with no matching event may have no row. */
export function boundsOf({ span, record }: Version): Range | undefined {
  const ends = record.claims.flatMap(({ ranges }) => [...(ranges.at(0) ?? []), ...(ranges.at(-1) ?? [])]);
  ends.push(...(span ?? []));
  return ends.length > 0 ? [Math.min(...ends), Math.max(...ends)] : undefined;
}

const SHOWN_GAPS = 5;

export function nameBlocks(gaps: Range[]): string {
  const named = gaps.slice(0, SHOWN_GAPS).map(([from, to]) => (from === to ? from : `${from} to ${to}`));
  const more = gaps.length > SHOWN_GAPS ? ` and ${gaps.length - SHOWN_GAPS} more ranges` : '';
  return `${gaps.length === 1 && gaps[0][0] === gaps[0][1] ? 'block' : 'blocks'} ${named.join(', ')}${more}`;
}

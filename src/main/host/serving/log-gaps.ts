import { intersect, subtract, type Range } from '../../../shared/ranges';
import { findGaps } from '../../engine/query/gaps';
import type { Predicate } from '../../engine/query/predicate';
import type { Query } from '../../engine/query/scan';
import { nameOf } from '../../engine/store/schema';
import { EMITTER, EVENTS } from '../../kinds/chain/tables';
import { inBlocks } from './chain-order';

/** Gaps are sought for every combination of values, so values are kept only in the columns where they matter. */
function withValuesIn(columns: Set<string>, predicate: Predicate): Predicate {
  if (predicate.op === 'oneOf' && !columns.has(predicate.ref.column))
    return { op: 'present', ref: predicate.ref };
  if (!('operands' in predicate)) return predicate;
  return { ...predicate, operands: predicate.operands.map((operand) => withValuesIn(columns, operand)) };
}

/** The gaps of a filter on addresses and topics. Where all is stored, its many alternatives need no look. */
export async function findLogGaps(query: Query, range: Range): Promise<Range[]> {
  const { version, predicate } = query;
  const doubtful = [
    ...subtract([range], version.complete(EVENTS)),
    ...intersect([range], version.unknown(nameOf(EMITTER))),
  ];
  if (doubtful.length === 0) return [];
  const claimed = version.record.claims.flatMap(({ filter }) =>
    Object.keys(filter).filter((column) => filter[column] !== 'present'),
  );
  const relevant = withValuesIn(new Set([EMITTER.column, ...claimed]), predicate);
  return findGaps({ ...query, predicate: inBlocks(range, relevant) });
}

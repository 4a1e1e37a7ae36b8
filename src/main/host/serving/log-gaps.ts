import { intersect, subtract, type Range } from '../../../shared/ranges';
import { findGaps } from '../../engine/query/gaps';
import type { Query } from '../../engine/query/scan';
import { nameOf } from '../../engine/store/schema';
import { EMITTER, EVENTS } from '../../kinds/chain/tables';
import { inBlocks } from './chain-order';

/** The gaps of a filter on addresses and topics. Where all is stored, its many alternatives need no look. */
export async function findLogGaps(query: Query, range: Range): Promise<Range[]> {
  const { version, predicate } = query;
  const doubtful = [
    ...subtract([range], version.complete(EVENTS)),
    ...intersect([range], version.unknown(nameOf(EMITTER))),
  ];
  return doubtful.length === 0 ? [] : findGaps({ ...query, predicate: inBlocks(range, predicate) });
}

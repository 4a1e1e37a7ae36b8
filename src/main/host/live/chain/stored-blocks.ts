// What a dataset holds of a chain. A follower keeps no cursor: it asks this before each step.
import type { BlockId } from '../../../../shared/chain';
import { subtract, unite, type Range } from '../../../../shared/ranges';
import type { Version } from '../../../engine/query/version';
import type { Claim } from '../../../engine/store/claims';
import { eventTable } from '../../../engine/store/schema';
import type { Segment } from '../../../engine/store/segment';
import { StoredRow } from '../../../engine/store/stored-row';

/** The newest block up to `limit` whose hash is known. */
export function knownBlock(version: Version, limit = Infinity): BlockId | undefined {
  const { finalized } = version.record;
  let newest = finalized && finalized.number <= limit ? finalized : undefined;
  for (const segment of version.segments.toReversed()) {
    const { first, last } = segment.entry;
    const range: Range = [Math.max(first, (newest?.number ?? -1) + 1), Math.min(last, limit)];
    if (range[0] <= range[1]) newest = lastWithHash(segment, range) ?? newest;
  }
  return newest;
}

function lastWithHash(segment: Segment, range: Range): BlockId | undefined {
  for (const [from, to] of segment.rowsOfGroups(0, [range]).toReversed()) {
    for (let at = to; at >= from; at--) {
      const row = new StoredRow(segment, 0, at);
      const hash = row.bytes('hash');
      if (hash) return { number: row.key[0], hash: `0x${hash.toString('hex')}` };
    }
  }
  return undefined;
}

/** The blocks of `range` that lack some of what a source with this filter gives. */
export function missingBlocks(version: Version, range: Range, { address }: Claim['filter']): Range[] {
  if (range[0] > range[1]) return [];
  const lacking = (table: number): Range[] => subtract([range], version.complete(table));
  if (!Array.isArray(address)) return unite(version.schema.tables.flatMap((_, table) => lacking(table)));
  const claims = version.record.claims.filter(({ filter }) => Object.keys(filter).join() === 'address');
  const incomplete = lacking(eventTable(version.schema));
  return unite(
    address.flatMap((contract) =>
      claims
        .filter(({ filter }) => Array.isArray(filter.address) && filter.address.includes(contract))
        .reduce((rest, { ranges }) => subtract(rest, ranges), incomplete),
    ),
  );
}

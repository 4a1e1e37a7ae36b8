import { firstWhere } from '../../../shared/ranges';
import { liveIn } from '../index/index-file';
import { lexicons, LONGEST_VALUE, type ValueRange } from '../index/lexicon';
import { fetching } from '../store/absent-bytes';
import { withArena } from '../store/arena';
import { bytesAt } from '../store/batch';
import { renumber } from '../store/batch-kernels';
import { rowNumbers } from '../store/row-numbers';
import { ownsDictionary, type ColumnRef } from '../store/schema';
import type { Segment } from '../store/segment';
import type { Pace } from './pace';
import type { Version } from './version';

/** The least distinct values of those offered. */
class Least {
  readonly values: Buffer[] = [];

  constructor(private readonly limit: number) {}

  /** False if the value, and so any greater one, is too great. */
  offer(value: Buffer): boolean {
    const { values, limit } = this;
    if (values.length === limit && value.compare(values[limit - 1]) >= 0) return false;
    const at = firstWhere(values.length, (index) => values[index].compare(value) >= 0);
    if (!values[at]?.equals(value)) values.splice(at, 0, Buffer.from(value));
    if (values.length > limit) values.pop();
    return true;
  }
}

/** The first distinct values in the ranges that visible rows have: from the lexicons, and by reading the rest. */
export async function listValues(
  version: Version,
  ref: ColumnRef,
  ranges: ValueRange[],
  limit: number,
  pace: Pace,
): Promise<Buffer[]> {
  const least = new Least(limit);
  const isListed = ownsDictionary(version.schema, ref);
  const { files, uncovered } = version.indexSet('lexicon');
  const unlisted = [...(isListed ? uncovered : version.segments)];
  for (const covering of isListed ? files : []) {
    // A lexicon also has the values of hidden rows.
    const isIntact = (segment: Segment | undefined): boolean => segment?.entry.hidden.length === 0;
    const intact = covering.segments.reduce(
      (mask, each, at) => (isIntact(each) ? mask | (1 << at) : mask),
      0,
    );
    const isAnswered = covering.file.ask(lexicons, (lexicon) => {
      for (const range of ranges)
        for (const [value, mask] of lexicon.list(ref.column, range))
          if (mask & intact && !least.offer(value)) return true;
      return true;
    });
    unlisted.push(...liveIn(covering).filter((segment) => !isAnswered || !isIntact(segment)));
    if (pace.isDue()) await pace.rest();
  }
  for (const segment of unlisted) {
    await fetching(() => withArena(() => offerValues(segment, ref, ranges, least)), pace.signal);
    if (pace.isDue()) await pace.rest();
  }
  return least.values;
}

function offerValues(segment: Segment, ref: ColumnRef, ranges: ValueRange[], least: Least): void {
  const column = segment.open().column(ref.table, ref.column);
  if (column.type !== 'coded') return;
  const values = column.dictionary.values.all();
  const { used } = renumber(
    column.codes.gather(rowNumbers(segment.visibleRows(ref.table))),
    values.valid.length,
  );
  for (const position of used) {
    const value = bytesAt(values, position);
    if (!value || value.length > LONGEST_VALUE) continue;
    const range = ranges[firstWhere(ranges.length, (at) => ranges[at].from.compare(value) > 0) - 1];
    if (range && (!range.before || value.compare(range.before) < 0)) least.offer(value);
  }
}

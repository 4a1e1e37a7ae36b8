// Which stretches of time a chart shows.
import { sizeOf, subtract, type Range } from '../../../../shared/ranges';
import { sameColumn, type Predicate } from '../../query/predicate';
import type { Schema } from '../../store/schema';

const SHORTEST_CUT_DAYS = 120;
const MOST_CUTS = 6;

/** The seconds outside which a predicate selects nothing, as far as its terms on time say. */
export function windowOf(predicate: Predicate, schema: Schema): Range {
  if (predicate.op === 'between' && sameColumn(predicate.ref, schema.time))
    return [predicate.min, predicate.max];
  if (predicate.op !== 'and') return [-Infinity, Infinity];
  return predicate.operands
    .map((operand) => windowOf(operand, schema))
    .reduce(overlap, [-Infinity, Infinity]);
}

export function overlap(a: Range, b: Range): Range {
  return [Math.max(a[0], b[0]), Math.min(a[1], b[1])];
}

export function touches(ranges: readonly Range[], [from, to]: Range): boolean {
  return ranges.some((range) => range[0] <= to && range[1] >= from);
}

/**
 * The days of `whole` without the silences that would crowd out the `busy` ones, such as the one after a stray
 * 1970. A silence is cut if it is over half as long as all that is then left.
 */
export function daysToShow(whole: Range, busy: Range[]): Range[] {
  const silences = subtract([whole], busy)
    .filter((silence) => sizeOf([silence]) > SHORTEST_CUT_DAYS)
    .sort((a, b) => sizeOf([b]) - sizeOf([a]))
    .slice(0, MOST_CUTS);
  while (silences.length > 0 && sizeOf(silences.slice(-1)) * 2 <= sizeOf([whole]) - sizeOf(silences))
    silences.pop();
  return subtract(
    [whole],
    silences.sort((a, b) => a[0] - b[0]),
  );
}

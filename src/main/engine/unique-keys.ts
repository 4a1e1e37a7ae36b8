import { firstWhere, includes } from '../../shared/ranges';
import { keyRuns, sortedKeys } from './index/key-run';
import { hitAt, type KeyHit } from './query/lookup';
import type { Version } from './query/version';
import type { Segment } from './store/segment';
import { bytesOf } from './store/segment-reader';

/** One value of a key column in two rows, given by their order keys. */
export interface RepeatedKey {
  column: string;
  hex: string;
  rows: [number[], number[]];
}

function repetition(a: KeyHit | undefined, b: KeyHit | undefined): RepeatedKey | undefined {
  if (!a || !b || a.table !== b.table || a.column !== b.column) return undefined;
  const [first, second] = [a, b].map(({ segment, table, column, row }) =>
    includes(segment.visibleRows(table), row) ? bytesOf(segment.open().column(table, column), row) : null,
  );
  if (!first || !second?.equals(first)) return undefined;
  const keyOf = ({ segment, table, row }: KeyHit): number[] => segment.open().keyOf(table, row);
  return { column: a.column, hex: first.toString('hex'), rows: [keyOf(a), keyOf(b)] };
}

/**
 * Looks for a hash of the `fresh` segments that also stands elsewhere in them or in `others`, as a transaction does
 * after a fork. It uses what runs there are, and reads the hashes of the rest.
 */
export function findRepeatedKey(fresh: Segment[], others: Version): RepeatedKey | undefined {
  const { prints, places, starts } = sortedKeys(fresh);
  const freshHit = (at: number): KeyHit | undefined => hitAt(fresh, starts, places[at]);
  let found: RepeatedKey | undefined;

  for (let at = 1; at < prints.length && !found; at++) {
    for (let before = at - 1; before >= 0 && prints[before] === prints[at]; before--) {
      found ??= repetition(freshHit(before), freshHit(at));
    }
  }
  const unindexed = [...others.keys.uncovered];
  for (const { file, segments } of others.keys.files) {
    const isAnswered = file.ask(keyRuns, (run) => {
      for (let at = 0; at < prints.length && !found; at++) {
        for (const place of run.find(prints[at]))
          found ??= repetition(hitAt(segments, file.starts, place), freshHit(at));
      }
      return true;
    });
    if (!isAnswered) unindexed.push(...segments.filter((segment) => segment !== undefined));
  }
  for (const segment of prints.length > 0 ? unindexed : []) {
    const stored = sortedKeys([segment]);
    for (let each = 0; each < stored.prints.length && !found; each++) {
      const print = stored.prints[each];
      for (
        let at = firstWhere(prints.length, (index) => prints[index] >= print);
        prints[at] === print;
        at++
      ) {
        found ??= repetition(hitAt([segment], stored.starts, stored.places[each]), freshHit(at));
      }
    }
  }
  return found;
}

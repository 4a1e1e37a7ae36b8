import { firstWhere, includes } from '../../../shared/ranges';
import { liveIn } from '../index/index-file';
import { holderOf, keyRuns, rowAtPlace } from '../index/key-run';
import { fetching } from '../store/absent-bytes';
import { rowsHolding } from '../store/batch-kernels';
import { fingerprint } from '../store/fingerprint';
import { keyColumns, type ColumnRef } from '../store/schema';
import type { Segment } from '../store/segment';
import { bytesOf } from '../store/segment-reader';
import { StoredRow } from '../store/stored-row';
import { Pace } from './pace';
import type { Version } from './version';

export interface KeyHit extends ColumnRef {
  segment: Segment;
  row: number;
}

/** What a place in a run stands for, unless its segment is gone. */
export function hitAt(
  segments: (Segment | undefined)[],
  starts: number[],
  place: number,
): KeyHit | undefined {
  const at = holderOf(starts, place);
  const segment = segments[at];
  const found = segment && rowAtPlace(segment, place - starts[at]);
  return segment && found && { segment, ...found };
}

/** The segments that may have one of these routing keys. */
export function segmentsWith({ keys }: Version, values: Buffer[]): Set<Segment> {
  const prints = values.map((value) => fingerprint(value));
  const found = new Set(keys.uncovered);
  for (const covering of keys.files) {
    const { file, segments } = covering;
    const places = file.ask(keyRuns, (run) => prints.flatMap((print) => run.find(print)));
    const holders = places?.map((place) => segments[holderOf(file.starts, place)]) ?? liveIn(covering);
    for (const segment of holders) if (segment) found.add(segment);
  }
  return found;
}

/** The visible rows that hold `key` in a key column: from the runs, and by scanning what they do not cover. */
export async function findKey(version: Version, key: Buffer, pace = new Pace()): Promise<KeyHit[]> {
  const print = fingerprint(key);
  const hits: KeyHit[] = [];
  const unindexed = [...version.keys.uncovered];
  for (const { file, segments } of version.keys.files) {
    const places = file.ask(keyRuns, (run) => run.find(print));
    if (!places) unindexed.push(...segments.filter((segment) => segment !== undefined));
    for (const place of places ?? []) {
      const hit = hitAt(segments, file.starts, place);
      if (hit && (await fetching(() => holds(hit, key)))) hits.push(hit);
    }
  }
  for (const segment of unindexed) {
    hits.push(...(await fetching(() => hitsIn(segment, key))));
    if (pace.isDue()) await pace.rest();
  }
  return hits;
}

const isVisible = ({ segment, table, row }: KeyHit): boolean => includes(segment.visibleRows(table), row);

function holds(hit: KeyHit, key: Buffer): boolean {
  hit.segment.requireWhole();
  return !!bytesOf(hit.segment.open().column(hit.table, hit.column), hit.row)?.equals(key) && isVisible(hit);
}

function hitsIn(segment: Segment, key: Buffer): KeyHit[] {
  return keyColumns(segment.schema).flatMap((ref) => {
    const column = segment.open().column(ref.table, ref.column);
    const rows = column.type === 'bytes' ? rowsHolding(column.values.all(), key) : [];
    return rows.map((row) => ({ ...ref, segment, row })).filter(isVisible);
  });
}

/** The row with this order key, in the table of that depth. */
export function findRow(version: Version, key: number[]): StoredRow | undefined {
  const table = key.length - 1;
  for (const segment of version.segmentsIn(key[0], key[0])) {
    segment.requireWhole();
    for (const [from, to] of segment.rowsOfGroups(table, [[key[0], key[0]]])) {
      const reader = segment.open();
      const compare = (row: number): number => compareKeys(reader.keyOf(table, row), key);
      const row = from + firstWhere(to - from + 1, (at) => compare(from + at) >= 0);
      if (row <= to && compare(row) === 0) return new StoredRow(segment, table, row);
    }
  }
  return undefined;
}

/** The nearest stored groups before and after `group`. */
export function neighbours(
  version: Version,
  group: number,
): { previous: number | null; next: number | null } {
  let previous = -Infinity;
  let next = Infinity;
  for (const segment of version.segments) {
    const { first, last } = segment.entry;
    if (last < group) previous = Math.max(previous, last);
    else if (first > group) next = Math.min(next, first);
    else {
      const before = segment.rowsOfGroups(0, [[first, group - 1]]).at(-1);
      const after = segment.rowsOfGroups(0, [[group + 1, last]]).at(0);
      if (before) previous = Math.max(previous, segment.open().keys[0].at(before[1]));
      if (after) next = Math.min(next, segment.open().keys[0].at(after[0]));
    }
  }
  return { previous: Number.isFinite(previous) ? previous : null, next: Number.isFinite(next) ? next : null };
}

export function compareKeys(a: number[], b: number[]): number {
  for (let level = 0; level < a.length; level++) if (a[level] !== b[level]) return a[level] - b[level];
  return 0;
}

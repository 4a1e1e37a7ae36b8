import { extend, intersect, type Range } from '../../shared/ranges';
import { withArena } from './store/arena';
import { STORED, type Batch } from './store/batch';
import { mergeBatches } from './store/batch-merge';
import { keepGroups, sliceGroups, splitBatch } from './store/batch-slices';
import { writeSynced } from './store/folders';
import { release } from './store/release';
import { rowNumbers } from './store/row-numbers';
import type { Segment, SegmentData } from './store/segment';
import { readBatch } from './store/segment-rows';
import { encodeSegment } from './store/segment-writer';
import { fill } from './store/settings';
import { fileName } from './store/storage';
import type { Workspace } from './workshop';

/** Slices only come close to a segment's size, and cutting a slight excess off would leave scraps. */
const LARGEST_FILL = 1.5;

/** New segments, and the groups that they replace in stored ones, by segment id. */
export interface Absorbed {
  added: SegmentData[];
  hidden: [segment: string, groups: Range[]][];
}

/**
 * Merges sorted rows with what is stored of the same groups. A group that gains anything is written anew, whole,
 * and hidden where it was, so the cost follows the groups touched and no query has to reconcile two copies.
 */
export async function absorb(
  workspace: Workspace,
  incoming: Batch,
  stored: Segment[],
  inputLabels: readonly string[],
): Promise<Absorbed> {
  const absorbed: Absorbed = { added: [], hidden: [] };
  for (const part of boundedParts(workspace, incoming, stored)) {
    const groups = toRanges(part[0].keys[0]);
    const touched = stored
      .map((segment) => ({ segment, rows: rowsIn(segment, groups) }))
      .filter(({ rows }) => rows.length > 0);
    const earlier = touched.map(({ segment, rows }) => readBatch(segment.open(), rows));
    let merged = part;
    if (touched.length > 0) {
      const all = mergeBatches(workspace.schema, [...earlier, part], inputLabels);
      merged = keepGroups(all, changedGroups(all));
      const changed = toRanges(merged[0].keys[0]);
      touched.forEach(({ segment }, index) => {
        const replaced = intersect(toRanges(earlier[index][0].keys[0]), changed);
        if (replaced.length > 0) absorbed.hidden.push([segment.entry.id, replaced]);
      });
    }
    absorbed.added.push(...(await writeSegments(workspace, merged, workspace.settings.tailBatchBytes)));
  }
  return absorbed;
}

/** What encodes to fewer than `tailBytes` bytes is returned for the tail; the rest goes to a file in scratch. */
export async function writeSegment(
  { schema, settings, scratch }: Workspace,
  makeBatch: () => Batch,
  tailBytes: number,
): Promise<SegmentData> {
  const { entry, bytes } = withArena(() => encodeSegment(schema, makeBatch(), settings.pageRows));
  if (bytes.length < tailBytes) return { entry, tail: new Uint8Array(bytes) };
  await writeSynced(scratch, fileName('segment', entry.id), bytes);
  release(bytes);
  return { entry };
}

export async function writeSegments(
  workspace: Workspace,
  batch: Batch,
  tailBytes: number,
): Promise<SegmentData[]> {
  const written: SegmentData[] = [];
  for (const part of splitBatch(workspace.settings, batch, LARGEST_FILL))
    written.push(await writeSegment(workspace, () => part, tailBytes));
  return written;
}

/** A few headers can touch very many stored events, so they are taken a segment's worth of those at a time. */
function* boundedParts({ settings }: Workspace, incoming: Batch, stored: Segment[]): Generator<Batch> {
  const [groups] = incoming[0].keys;
  const ranges = toRanges(groups);
  const weights = new Map<number, number>();
  for (const segment of stored) {
    const { storedRows, batchBytes } = segment.entry;
    const weight = fill(settings, storedRows, batchBytes) / storedRows[0];
    for (const group of segment.open().keys[0].gather(rowNumbers(rowsIn(segment, ranges))))
      weights.set(group, weight);
  }
  for (let start = 0, end = 0, weight = 0; end < groups.length; end++) {
    weight += weights.get(groups[end]) ?? 0;
    if (weight < 1 && end < groups.length - 1) continue;
    yield sliceGroups(incoming, groups[start], groups[end]);
    start = end + 1;
    weight = 0;
  }
}

function rowsIn(segment: Segment, groups: Range[]): Range[] {
  const { first, last } = segment.entry;
  const inside = intersect([[first, last]], groups);
  return inside.length > 0 ? segment.rowsOfGroups(0, inside) : [];
}

function toRanges(sorted: Float64Array): Range[] {
  const ranges: Range[] = [];
  for (const group of sorted) extend(ranges, group);
  return ranges;
}

function changedGroups(batch: Batch): Set<number> {
  const changed = new Set<number>();
  for (const { length, keys, origins } of batch) {
    for (let row = 0; row < length; row++) if (origins[row] !== STORED) changed.add(keys[0][row]);
  }
  return changed;
}

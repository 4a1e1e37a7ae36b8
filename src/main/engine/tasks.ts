import { randomUUID } from 'node:crypto';
import { stat } from 'node:fs/promises';
import { join } from 'node:path';
import { absorb, writeSegments, type Absorbed } from './absorb';
import { IndexFile, IndexSet, type IndexEntry } from './index/index-file';
import { indexTypes } from './index/index-plan';
import { checkLinks } from './links';
import { packSum, type SumInput } from './mining/chain-summary';
import { packCounters } from './mining/counters';
import { packSummary } from './mining/summary';
import { Pace } from './query/pace';
import { without } from './query/sieve';
import { Version, type VersionData } from './query/version';
import type { Piece, Slice } from './slices';
import { readPiece, spill } from './spill';
import { fetching } from './store/absent-bytes';
import { originOf, type Batch } from './store/batch';
import { keyOrder } from './store/batch-kernels';
import { mergeBatches } from './store/batch-merge';
import { keepEvents, sliceGroups } from './store/batch-slices';
import { writeSynced } from './store/folders';
import { releaseBatches } from './store/release';
import { rowNumbers } from './store/row-numbers';
import { Segment, type SegmentData } from './store/segment';
import { readBatch } from './store/segment-rows';
import { fileName } from './store/storage';
import { findRepeatedKey, type RepeatedKey } from './unique-keys';
import type { Workspace } from './workshop';

interface SliceInput {
  slice: Slice;
  inputLabels: readonly string[];
}

function openAll({ schema, storage }: Workspace, segments: SegmentData[]): Segment[] {
  return segments.map((data) => new Segment(schema, storage, data));
}

function openIndexes({ storage }: Workspace, indexes: IndexEntry[]): IndexFile[] {
  return indexes.map((entry) => new IndexFile(entry, storage, () => {}));
}

/** Runs `work` once the segments are at hand. */
function fromWhole<T>(segments: Segment[], work: () => T | Promise<T>): Promise<T> {
  return fetching(() => {
    for (const segment of segments) segment.requireWhole();
    return work();
  });
}

function openVersion(workspace: Workspace, { record, segments, indexes, summary }: VersionData): Version {
  return new Version(
    workspace.schema,
    record,
    openAll(workspace, segments),
    openIndexes(workspace, indexes),
    summary,
  );
}

/** Gives `work` the slice's rows up to the group `last`. They are gone when it ends. */
async function withGroups<T>(
  { schema }: Workspace,
  { slice, inputLabels }: SliceInput,
  last: number,
  work: (batch: Batch) => T | Promise<T>,
): Promise<T> {
  const pieces = slice.pieces.map((piece) => schema.tables.map((_, table) => readPiece(piece, table)));
  const parts = pieces.map((piece) => sliceGroups(piece, slice.first, last));
  const batch = mergeBatches(schema, parts, inputLabels);
  const result = await work(batch);
  releaseBatches([...pieces, batch]);
  return result;
}

/** The engine's heavy work, as plain data in and out. */
export const engineTasks = {
  /** Makes a slice of several runs part of one. */
  mergeRuns(workspace: Workspace, input: SliceInput): Promise<Piece[]> {
    return withGroups(workspace, input, input.slice.last, (batch) => spill(workspace, batch));
  },

  absorbSlice(workspace: Workspace, input: SliceInput & { stored: SegmentData[] }): Promise<Absorbed> {
    const { first, last } = input.slice;
    const stored = openAll(workspace, input.stored);
    // One group more, to check the link across the cut.
    return withGroups(workspace, input, last + 1, (batch) =>
      fetching(() => {
        checkLinks(workspace.schema, batch[0], stored, input.inputLabels);
        return absorb(workspace, sliceGroups(batch, first, last), stored, input.inputLabels);
      }),
    );
  },

  findRepeatedKey(
    workspace: Workspace,
    input: { fresh: SegmentData[]; others: VersionData },
  ): Promise<RepeatedKey | undefined> {
    return fetching(() =>
      findRepeatedKey(openAll(workspace, input.fresh), openVersion(workspace, input.others)),
    );
  },

  originInSlice(workspace: Workspace, input: SliceInput & { key: number[] }): Promise<number> {
    return withGroups(workspace, input, input.slice.last, (batch) => originOf(batch, input.key));
  },

  /** Writes the visible rows of the segments as sealed ones. */
  async rewrite(workspace: Workspace, data: SegmentData[]): Promise<SegmentData[]> {
    const segments = openAll(workspace, data);
    const batches = await fromWhole(segments, () =>
      segments.map((segment) => readBatch(segment.open(), segment.visibleRows(0))),
    );
    return writeSegments(workspace, mergeBatches(workspace.schema, batches, []), 0);
  },

  /** `inputs` are the files that the new one replaces. They cover the `segments`, in that order. */
  async buildIndex(
    workspace: Workspace,
    input: { type: IndexEntry['type']; segments: SegmentData[]; inputs: IndexEntry[] },
  ): Promise<IndexEntry> {
    const { type, inputs } = input;
    const { settings, scratch } = workspace;
    const indexType = indexTypes[type];
    const segments = openAll(workspace, input.segments);
    const merged = new IndexSet(type, openIndexes(workspace, inputs), segments).files;
    const id = randomUUID();
    const file = fileName(type, id);
    const content = inputs.length > 0 ? indexType.merge?.(merged, settings) : undefined;
    await writeSynced(
      scratch,
      file,
      content ?? (await fromWhole(segments, () => indexType.build(segments, settings))),
    );
    const covered = segments.map((segment) => ({
      id: segment.entry.id,
      places: indexType.placesOf(segment),
    }));
    const { size } = await stat(join(scratch, file));
    return { id, type, format: indexType.format, bytes: size, segments: covered };
  },

  /** Divides a segment's events into those at the `rows`, given in rising order, and the others, some renumbered. */
  async divide(
    workspace: Workspace,
    input: {
      segment: SegmentData;
      rows: Uint32Array;
      keepsTaken: boolean;
      inherited?: { rows: number[]; sequences: number[] };
    },
  ): Promise<{ taken: SegmentData[]; rest: SegmentData[] }> {
    const [segment] = openAll(workspace, [input.segment]);
    // Row numbers count the hidden rows too.
    const batch = await fromWhole([segment], () =>
      readBatch(segment.open(), [[0, segment.entry.storedRows[0] - 1]]),
    );
    const { keys } = batch[batch.length - 1];
    const sequences = (keys[keys.length - 1] = keys[keys.length - 1].slice());
    input.inherited?.rows.forEach((row, at) => (sequences[row] = input.inherited?.sequences[at] ?? NaN));
    const others = without(rowNumbers(segment.visibleRows(batch.length - 1)), input.rows).toSorted(
      keyOrder(keys),
    );
    return {
      taken: input.keepsTaken ? await writeSegments(workspace, keepEvents(batch, input.rows), 0) : [],
      rest: await writeSegments(workspace, keepEvents(batch, others), workspace.settings.tailBatchBytes),
    };
  },

  count(workspace: Workspace, input: { segments: SegmentData[]; zone: string }): Promise<Uint8Array[]> {
    const segments = openAll(workspace, input.segments);
    return fromWhole(segments, () =>
      segments.map((segment) => new Uint8Array(packCounters(segment, input.zone))),
    );
  },

  sumCounters(_: Workspace, input: SumInput): ReturnType<typeof packSum> {
    return packSum(input);
  },

  async summarise(workspace: Workspace, data: VersionData): Promise<Uint8Array> {
    const { storage, settings } = workspace;
    const version = openVersion(workspace, data);
    return new Uint8Array(
      await fetching(() => packSummary({ version, storage, settings, pace: new Pace() })),
    );
  },
};

export type EngineTasks = typeof engineTasks;

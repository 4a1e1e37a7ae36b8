import { availableParallelism } from 'node:os';
import { DEFAULT_MEMORY_BYTES, MIB } from '../../../shared/sizes';
import type { StoreSettings } from '../../../shared/store';
import type { SegmentEntry } from './segment-writer';

const MINUTE_MS = 60_000;
/** What Node and the code take before any data, on the engine's thread and one worker. */
const PROGRAM_BYTES = 160 * MIB;
const WORKER_BYTES = 256 * MIB;
const RECENT_SEGMENTS = 8;
const MOST_RAISE = 5;

export interface Settings {
  /** Decoded pages, columns, bloom rows and counters. */
  cacheBytes: number;
  workers: number;
  /** Input that one worker parses at a time. */
  chunkBytes: number;
  /** Rows in a page of numbers, and events to one bloom filter. Pages of bytes are sized in proportion. */
  pageRows: number;
  /** A segment is full at this many rows in a table, or bytes before encoding. */
  segmentRows: number;
  segmentBytes: number;
  /** A commit that encodes to less goes to the tail. */
  tailBatchBytes: number;
  /** The tail is sealed at this many batches, or when one is this old. */
  tailBatches: number;
  tailAgeMs: number;
  /** Overlapping segments are left alone for this long, so that an import ends without rewriting them. */
  overlapAgeMs: number;
  /** The most pages in a bloom window, and keys in a run. */
  windowPages: number;
  runKeys: number;
  lexiconValues: number;
  /** Events that are sorted by case at a time. More than that spill. */
  sortRows: number;
  /** The most that local copies of segments in a bucket may take. */
  diskCacheBytes: number;
  /** How often a manifest is published or read, and how long an object outlives the last one that names it. */
  manifestMs: number;
  graceMs: number;
  /** What a bucket gets to answer in, apart from the time that the bytes take. */
  bucketTimeoutMs: number;
}

/** Sizes every buffer and cache from one budget. */
export function settingsFor(chosen: Partial<StoreSettings> = {}): Settings {
  const { memoryBytes = DEFAULT_MEMORY_BYTES } = chosen;
  const room = memoryBytes - PROGRAM_BYTES;
  const isSmall = memoryBytes <= 1024 * MIB;
  return {
    cacheBytes: chosen.cacheBytes ?? Math.floor(room * 0.3),
    workers: Math.max(1, Math.min(availableParallelism(), Math.floor(room / WORKER_BYTES))),
    chunkBytes: Math.min(16 * MIB, memoryBytes / 128),
    pageRows: 256,
    segmentRows: chosen.segmentRows ?? (isSmall ? 50_000 : 100_000),
    segmentBytes: chosen.segmentBytes ?? (isSmall ? 8 : 16) * MIB,
    tailBatchBytes: MIB / 4,
    tailBatches: 32,
    tailAgeMs: 5 * MINUTE_MS,
    overlapAgeMs: MINUTE_MS,
    windowPages: Math.min(8192, Math.floor(room / (64 * 1024))),
    runKeys: Math.floor(room / 512),
    lexiconValues: Math.floor(room / 2048),
    sortRows: Math.floor(room / 1024),
    diskCacheBytes: chosen.diskCacheBytes ?? 4096 * MIB,
    manifestMs: MINUTE_MS / 2,
    graceMs: 10 * MINUTE_MS,
    bucketTimeoutMs: 10_000,
  };
}

/**
 * Where a dataset's latest segments compressed to less than half, its byte target is raised so that a stored segment
 * reaches half of the base.
 */
export function raiseTarget(settings: Settings, sealed: readonly SegmentEntry[]): Settings {
  const latest = sealed.toSorted((a, b) => a.madeAt - b.madeAt).slice(-RECENT_SEGMENTS);
  const total = (size: 'bytes' | 'batchBytes'): number => latest.reduce((sum, entry) => sum + entry[size], 0);
  const raise = Math.min(MOST_RAISE, total('batchBytes') / 2 / total('bytes'));
  return raise > 1 ? { ...settings, segmentBytes: Math.floor(settings.segmentBytes * raise) } : settings;
}

/** The share of a full segment that so much data makes. */
export function fill(settings: Settings, rows: number[], bytes: number): number {
  return Math.max(Math.max(...rows) / settings.segmentRows, bytes / settings.segmentBytes);
}

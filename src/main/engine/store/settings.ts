import { availableParallelism } from 'node:os';

const MIB = 2 ** 20;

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
  /** The tail is sealed at this many batches. */
  tailBatches: number;
  /** The most pages in a bloom window, and keys in a run. */
  windowPages: number;
  runKeys: number;
  lexiconValues: number;
  /** Events that are sorted by case at a time. More than that spill. */
  sortRows: number;
}

/** Sizes every buffer and cache from one budget. */
export function settingsFor(memoryBytes = 1024 * MIB): Settings {
  return {
    cacheBytes: memoryBytes / 4,
    workers: Math.max(1, Math.min(availableParallelism(), Math.floor(memoryBytes / (128 * MIB)))),
    chunkBytes: memoryBytes / 128,
    pageRows: 256,
    segmentRows: 100_000,
    segmentBytes: memoryBytes / 64,
    tailBatchBytes: MIB / 4,
    tailBatches: 32,
    windowPages: 8192,
    runKeys: memoryBytes / 512,
    lexiconValues: memoryBytes / 2048,
    sortRows: memoryBytes / 512,
  };
}

/** The share of a full segment that so much data makes. */
export function fill(settings: Settings, rows: number[], bytes: number): number {
  return Math.max(Math.max(...rows) / settings.segmentRows, bytes / settings.segmentBytes);
}

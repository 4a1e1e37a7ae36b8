// Live sources: nodes, portals, Kafka topics, growing files and the random emitter.
import * as v from 'valibot';
import type { ErrorData } from './errors';
import { dataset, logReading, name, wholeNumber } from './params';

export const SASL_MECHANISMS = ['plain', 'scram-sha-256', 'scram-sha-512'] as const;
export const DEFAULT_RATE = 20;
export const MAX_RATE = 100_000;
export const MAX_APPEND_BYTES = 64 * 2 ** 20;

/** Text. The HTTP door hands over a posted body as its UTF-8 bytes, which the store then owns. */
const lines = v.pipe(
  v.custom<string | Uint8Array>(
    (given) => typeof given === 'string' || given instanceof Uint8Array,
    'it is not text',
  ),
  v.metadata({ type: 'string' }),
);

// These may be secret, and valibot's own messages would quote them.
const secret = v.string('it is not text');
const headers = v.record(
  v.pipe(v.string(), v.regex(/^[\w!#$%&'*+.^`|~-]+$/, 'this is no header name')),
  v.pipe(secret, v.regex(/^[\t -~]*$/, 'a header holds only printable ASCII')),
  'headers are an object of names and values',
);

const { sheet: _, ...streamReading } = logReading;
const one = v.strictObject({ id: name });

export const sourceRequests = {
  /** Adds a source and starts it. It is remembered, and resumes when the store is next served. */
  follow: v.strictObject({
    dataset,
    source: v.pipe(secret, v.minLength(1, 'it is empty')),
    /** The first and last block, or offset in each partition. `random` ends after `to` events. */
    from: v.optional(wholeNumber),
    to: v.optional(wholeNumber),
    /** Only the events of these contracts. */
    addresses: v.optional(v.array(name)),
    /** Sent with each request to a node or portal. */
    headers: v.optional(headers),
    /** How often a node is asked for its head. */
    pollMs: v.optional(v.pipe(wholeNumber, v.minValue(10), v.maxValue(3_600_000))),
    ...streamReading,
    /** The header line of Kafka messages in CSV, which bring none. */
    columns: v.optional(name),
    user: v.optional(secret),
    password: v.optional(secret),
    sasl: v.optional(v.picklist(SASL_MECHANISMS)),
    /** Absolute paths of PEM files: the authority that signed the brokers, and this client's certificate and key. */
    tlsCa: v.optional(name),
    tlsCert: v.optional(name),
    tlsKey: v.optional(name),
    /** Of `random`, in events a second. */
    rate: v.optional(v.pipe(v.number(), v.gtValue(0), v.maxValue(MAX_RATE))),
  }),
  /** Adds JSON Lines to a log, all or none. They are on disk when it answers. */
  append: v.strictObject({
    dataset,
    lines,
    ...v.omit(v.object(streamReading), ['encoding']).entries,
  }),
  sources: v.strictObject({ dataset: v.optional(dataset) }),
  pauseSource: one,
  resumeSource: one,
  /** What it brought stays, and so does its position: added again, it goes on from there. */
  removeSource: one,
  answerSource: v.strictObject({ id: name, choice: name }),
  /** Runs every source that is not paused, for as long as this process holds the store. */
  runSources: v.strictObject({}),
  /** Stops a source for now, unless `runSources` was called. */
  leaveSource: one,
};

export type SourceKind = 'chain' | 'kafka' | 'file' | 'random';

export interface SourceProgress {
  phase: 'connecting' | 'backfilling' | 'live';
  /** On a chain: the first block that is asked for, the last that is stored, and the source's newest. */
  firstBlock: number | null;
  block: number | null;
  headBlock: number | null;
  /** Blocks, messages or bytes that the source has and the dataset lacks. */
  lag: number | null;
}

export interface SourceQuestion {
  text: string;
  choices: string[];
}

/** Offsets, both included, that the broker dropped before they were read. */
export interface OffsetGap {
  partition: number;
  from: number;
  to: number;
}

/** A message or line that could not be read. */
export interface SetAside {
  where: string;
  reason: string;
  /** Its start. */
  text: string;
}

/** What a source of a log has brought and missed. It is stored in the same step as the events. */
export interface StreamTally {
  events: number;
  setAside: number;
  /** Kafka messages with no value. */
  tombstones: number;
  /** These two hold only the latest, oldest first. */
  latestSetAside: SetAside[];
  gaps: OffsetGap[];
  /** The offsets in all gaps. */
  missed: number;
}

export interface SourceStatus extends SourceProgress {
  id: string;
  /** It may not exist yet. */
  dataset: string;
  kind: SourceKind;
  /** Without what could be a key or a password. */
  source: string;
  to: number | null;
  /**
   * `retrying` gets over `lastError` by itself, while `failed` waits to be resumed. `stopped` resumes when the
   * store is next served.
   */
  state: 'running' | 'retrying' | 'asking' | 'paused' | 'failed' | 'finished' | 'stopped';
  /** `time` is ISO UTC. */
  lastError: (ErrorData & { time: string }) | null;
  question: SourceQuestion | null;
  /** Null on a chain, and until something is stored. */
  tally: StreamTally | null;
}

export interface SourceReplies {
  follow: SourceStatus;
  /** `total` is the dataset's events afterwards. */
  append: { appended: number; total: number };
  sources: { sources: SourceStatus[] };
  pauseSource: SourceStatus;
  resumeSource: SourceStatus;
  removeSource: { removed: string };
  answerSource: SourceStatus;
  runSources: { sources: SourceStatus[] };
  leaveSource: SourceStatus;
}

// What a bucket holds of a dataset: its segments, indexes and counters as objects, and a manifest that names those of
// one version. The manifest is gzipped JSON, written last, and also holds the tail and the summary.
import { promisify } from 'node:util';
import { gunzip, gzip } from 'node:zlib';
import * as v from 'valibot';
import { hasCode, WakelineError } from '../../../shared/errors';
import { parseJson } from '../../../shared/json-shape';
import { unpacksBeyond } from '../../../shared/limits';
import { wholeNumber } from '../../../shared/params';
import type { IndexEntry } from '../index/index-file';
import type { DatasetRecord } from '../query/record';
import type { Version } from '../query/version';
import { asBuffer } from '../store/batch';
import { fingerprint } from '../store/fingerprint';
import type { Bucket } from '../store/remote/bucket';
import type { SegmentEntry } from '../store/segment-writer';
import { STORE_FORMAT } from '../store/store-format';

export const MANIFEST = 'manifest.json.gz';
const USUAL_BYTES = 2 ** 20;
const MOST_BYTES = 256 * 2 ** 20;

export interface Manifest {
  format: string;
  record: DatasetRecord;
  /** Bytes are in base 64. */
  segments: { entry: SegmentEntry; tail?: string }[];
  indexes: IndexEntry[];
  /** The stamps of the segments that have counters. */
  counters: string[];
  summary?: string;
}

/** Ids become the names of files, so they are checked. Each file is checked when it is read. */
const file = { id: v.pipe(v.string(), v.uuid()), bytes: wholeNumber };
const shape = v.object({
  format: v.literal(STORE_FORMAT),
  record: v.object({
    kind: v.string(),
    revision: v.string(),
    zone: v.string(),
    // They would name files too.
    log: v.optional(v.object({ imports: v.strictTuple([]) })),
  }),
  segments: v.array(v.object({ entry: v.object(file), tail: v.optional(v.string()) })),
  indexes: v.array(v.object({ ...file, type: v.picklist(['keys', 'bloom', 'lexicon']) })),
  counters: v.array(v.pipe(v.string(), v.regex(/^[\da-f-]+\.\d+$/))),
  summary: v.optional(v.string()),
});

/** Counters are of one zone. */
export function countersObject(stamp: string, zone: string): string {
  return `${stamp}.${fingerprint(Buffer.from(zone)).toString(16)}.counters`;
}

export function packManifest(version: Version, indexes: IndexEntry[], counters: string[]): Promise<Buffer> {
  const { record, segments, summary } = version;
  const text = (bytes: Uint8Array | undefined): string | undefined =>
    bytes && asBuffer(bytes).toString('base64');
  const manifest: Manifest = {
    format: STORE_FORMAT,
    // What only its writer has a use for stays behind.
    record: {
      ...record,
      home: undefined,
      positions: undefined,
      log: record.log && { ...record.log, imports: [] },
    },
    segments: segments.map(({ data: { entry, tail } }) => ({ entry, tail: text(tail) })),
    indexes,
    counters,
    // A chain's counters can stand in for it.
    summary: text(record.log || (summary?.length ?? 0) < MOST_BYTES / 16 ? summary : undefined),
  };
  return promisify(gzip)(JSON.stringify(manifest));
}

export async function readManifest(bucket: Bucket, signal: AbortSignal): Promise<Manifest> {
  const url = bucket.urlOf(MANIFEST);
  const packed = await bucket.get(MANIFEST, { bytes: USUAL_BYTES, mostBytes: MOST_BYTES }, { signal });
  if (!packed) throw new WakelineError('NOT_FOUND', `No dataset is published there: ${url} does not exist.`);
  const manifest = await promisify(gunzip)(packed, { maxOutputLength: MOST_BYTES })
    .then((bytes): unknown => parseJson(bytes.toString()))
    .catch((error: unknown) => {
      if (hasCode(error, 'ERR_BUFFER_TOO_LARGE')) throw unpacksBeyond(`The manifest ${url}`, MOST_BYTES);
    });
  if (v.is(shape, manifest)) return manifest as Manifest;
  const isOtherFormat = v.is(v.object({ format: v.pipe(v.string(), v.notValue(STORE_FORMAT)) }), manifest);
  const cause = isOtherFormat ? 'is of a format that this version of Wakeline does not read' : 'is damaged';
  throw new WakelineError('DAMAGED', `The manifest ${url} ${cause}.`);
}

import { randomUUID } from 'node:crypto';
import { rm } from 'node:fs/promises';
import { unite, type Range } from '../../shared/ranges';
import { WakelineError } from '../../shared/errors';
import type { Absorbed } from './absorb';
import type { Dataset } from './dataset';
import type { DatasetRecord, Version } from './query/version';
import { planSlices, readLoad, type Piece } from './slices';
import { STORED } from './store/batch';
import type { Claim, Fact } from './store/claims';
import { describeOrigin } from './store/conflict';
import type { EngineTasks } from './tasks';
import type { Workshop } from './workshop';

/** In segments: more than this is not read by one task. */
const LARGEST_READ_LOAD = 3;
const RUNS_PER_MERGE = 8;

/** What comes with the rows of a commit. */
export interface Provenance {
  claims: Claim[];
  facts: Fact[];
  /** For each input of an origin, what stands before the line in a message, such as "logs.csv, line". */
  inputLabels: string[];
  generated?: boolean;
}

export interface Committed {
  /** Rows gained, for each table. */
  added: number[];
}

export interface RunsJob {
  workshop: Workshop<EngineTasks>;
  signal: AbortSignal;
  onProgress(share: number): void;
}

/** Merges spilled runs with the stored rows, on all workers, and commits all or nothing. */
export async function commitRuns(
  dataset: Dataset,
  runs: Piece[][],
  provenance: Provenance,
  job: RunsJob,
): Promise<Committed> {
  const { workshop, signal } = job;
  const { inputLabels } = provenance;
  let slices = planSlices(runs.flat());
  while (runs.length > RUNS_PER_MERGE && slices.some((slice) => readLoad(slice) > LARGEST_READ_LOAD)) {
    runs = await mergeRuns(runs, inputLabels, job);
    slices = planSlices(runs.flat());
  }
  let done = 0;
  return commit(dataset, provenance, workshop.job.scratch, (version) =>
    workshop.each(slices, signal, async (slice) => {
      const stored = version.segmentsIn(slice.first - 1, slice.last + 2).map(({ data }) => data);
      const absorbed = await workshop.run('absorbSlice', { slice, stored, inputLabels });
      job.onProgress(++done / slices.length);
      return absorbed;
    }),
  );
}

/** One pass of an external sort. */
async function mergeRuns(
  runs: Piece[][],
  inputLabels: string[],
  { workshop, signal }: RunsJob,
): Promise<Piece[][]> {
  const merged: Piece[][] = [];
  for (let from = 0; from < runs.length; from += RUNS_PER_MERGE) {
    const pieces = runs.slice(from, from + RUNS_PER_MERGE).flat();
    const slices = planSlices(pieces);
    const parts = await workshop.each(slices, signal, (slice) =>
      workshop.run('mergeRuns', { slice, inputLabels }),
    );
    merged.push(parts.flat());
    for (const path of new Set(pieces.map((piece) => piece.path))) await rm(path);
  }
  return merged;
}

/** The one way in which rows enter a dataset. `absorb` makes the new segments, given what is stored. */
export function commit(
  dataset: Dataset,
  provenance: Provenance,
  scratch: string,
  absorb: (version: Version) => Promise<Absorbed[]>,
): Promise<Committed> {
  return dataset.writer.runExclusive(() =>
    dataset.read(async (version) => {
      const record = amend(version.record, provenance);
      const absorbed = await absorb(version);
      const hidden = new Map<string, Range[][]>();
      for (const [id, groups] of absorbed.flatMap((each) => each.hidden)) {
        if (!hidden.get(id)?.push(groups)) hidden.set(id, [groups]);
      }
      const touched = version.segments.filter(({ entry }) => hidden.has(entry.id));
      const replaced = new Map(
        touched.map((segment) => [segment, segment.without(hidden.get(segment.entry.id)?.flat() ?? [])]),
      );
      await dataset.publish(() => ({
        scratch,
        record,
        added: absorbed.flatMap(({ added }) => added),
        replaced,
      }));
      return { added: dataset.version.rows.map((rows, table) => rows - version.rows[table]) };
    }),
  );
}

function amend(
  record: DatasetRecord,
  { claims, facts, inputLabels, generated = false }: Provenance,
): DatasetRecord {
  if (record.revision && (generated || record.generated)) {
    const clash = record.generated ? 'holds generated data' : 'exists already';
    throw new WakelineError(
      'CONFLICT',
      `The dataset "${record.name}" ${clash}. Choose another name, or delete it.`,
    );
  }
  const place = ({ origin }: Fact): string =>
    origin === undefined
      ? 'the options'
      : origin === STORED
        ? `the dataset "${record.name}"`
        : describeOrigin(inputLabels, origin);
  const known = new Map<string, Fact>(
    Object.entries(record.facts).map(([name, value]) => [name, { name, value, origin: STORED }]),
  );
  for (const fact of facts) {
    const earlier = known.get(fact.name) ?? fact;
    known.set(fact.name, earlier);
    if (earlier.value === fact.value) continue;
    throw new WakelineError(
      'CONFLICT',
      `${fact.origin === undefined ? 'The' : `${place(fact)}: the`} ${fact.name} is ${fact.value}, but ` +
        `${earlier.value} in ${place(earlier)}. Nothing was imported.`,
    );
  }
  return {
    ...record,
    revision: randomUUID(),
    generated,
    facts: Object.fromEntries([...known].map(([name, { value }]) => [name, value])),
    claims: uniteClaims([...record.claims, ...claims]),
  };
}

function uniteClaims(claims: Claim[]): Claim[] {
  const byFilter = new Map<string, Claim>();
  for (const { filter, ranges } of claims) {
    const key = JSON.stringify(filter);
    const united = byFilter.get(key) ?? { filter, ranges: [] };
    for (const range of ranges) united.ranges.push(range);
    byFilter.set(key, united);
  }
  return [...byFilter.values()].map(({ filter, ranges }) => ({ filter, ranges: unite(ranges) }));
}

import { randomUUID } from 'node:crypto';
import { unite, type Range } from '../../shared/ranges';
import type { BlockId } from '../../shared/chain';
import { WakelineError } from '../../shared/errors';
import type { Absorbed } from './absorb';
import type { Dataset } from './dataset';
import { forkAt, startOver, type Drop, type Replacements } from './drops';
import { keyRuns } from './index/key-run';
import { takeWhatFits } from './index/tiers';
import type { DatasetRecord } from './query/record';
import type { Version, VersionData } from './query/version';
import { planSlices, readLoad, type Piece } from './slices';
import { STORED } from './store/batch';
import type { Claim, Fact } from './store/claims';
import { conflict, describeOrigin, type Statement } from './store/conflict';
import { discard } from './store/durable';
import { dataOf, filesOf, type Segment, type SegmentData } from './store/segment';
import type { EngineTasks } from './tasks';
import type { RepeatedKey } from './unique-keys';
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
  /** Set by a source that follows a chain. Its hashes are not searched for elsewhere: the links vouch for them. */
  following?: Following;
}

export interface Following {
  /** The stored groups from this one on are dropped in the same step. */
  forkFrom?: number;
  /** The chain is another: everything stored is dropped in the same step. */
  startsOver?: boolean;
  /** It never moves back. */
  finalized?: BlockId;
  position?: { source: string; value: unknown };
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
  return commit(dataset, provenance, workshop.job.scratch, {
    absorb: (version) =>
      workshop.each(slices, signal, async (slice) => {
        const stored = dataOf(version.segmentsIn(slice.first - 1, slice.last + 2));
        const absorbed = await workshop.run('absorbSlice', { slice, stored, inputLabels });
        job.onProgress(++done / slices.length);
        return absorbed;
      }),

    async findRepeat(fresh, others) {
      const shares: { fresh: SegmentData[]; others: VersionData }[] = [];
      for (const rest = [...fresh]; rest.length > 0;) {
        const share = rest.splice(
          0,
          takeWhatFits(rest, (each) => keyRuns.fillOf(each, workshop.job.settings), 1).length,
        );
        shares.push({
          fresh: dataOf(share),
          others: others.withSegments([...others.segments, ...rest]).toData(),
        });
      }
      return (await workshop.each(shares, signal, (share) => workshop.run('findRepeatedKey', share))).find(
        Boolean,
      );
    },

    async originOf(key) {
      const slice = slices.find(({ first, last }) => first <= key[0] && key[0] <= last);
      return slice ? workshop.run('originInSlice', { slice, inputLabels, key }) : STORED;
    },
  });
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
    for (const path of new Set(pieces.map((piece) => piece.path))) await discard(path);
  }
  return merged;
}

/** The heavy steps of a commit, which run on the workers or, for a small batch, on this thread. */
export interface CommitSteps {
  /** Makes the new segments, given what is stored. */
  absorb(version: Version): Promise<Absorbed[]>;
  findRepeat(fresh: Segment[], others: Version): RepeatedKey | undefined | Promise<RepeatedKey | undefined>;
  /** Where the incoming row with this order key came from, or `STORED` if there is none. */
  originOf(key: number[]): number | Promise<number>;
}

/** The one way in which rows that merge enter a dataset. */
export function commit(
  dataset: Dataset,
  provenance: Provenance,
  scratch: string,
  steps: CommitSteps,
): Promise<Committed> {
  return dataset.write(async (stored) => {
    const { following } = provenance;
    const drop = dropBefore(stored, following);
    const version = drop ? stored.withSegments(remaining(dataset, stored, drop.replaced)) : stored;
    const record = amend(drop?.record ?? stored.record, provenance);
    const absorbed = await steps.absorb(version);
    const added = absorbed.flatMap((each) => each.added);
    const hidden = hide(version, absorbed);
    await dataset.withProvisional(scratch, filesOf(added), async () => {
      const others = (): Version => version.withSegments(remaining(dataset, version, hidden));
      const repeat = following ? undefined : await steps.findRepeat(added.map(dataset.open), others());
      if (repeat) throw await repeatError(version, repeat, steps, provenance);
      const replaced = drop ? inTurn(stored, drop.replaced, hidden) : hidden;
      await dataset.publish(() => ({ record, added, replaced }));
    });
    return { added: dataset.version.rows.map((rows, table) => rows - version.rows[table]) };
  });
}

function dropBefore(version: Version, { forkFrom, startsOver }: Following = {}): Drop | undefined {
  if (startsOver) return startOver(version);
  return forkFrom === undefined ? undefined : forkAt(version, forkFrom);
}

function remaining(dataset: Dataset, { segments }: Version, replaced: Replacements): Segment[] {
  return segments.flatMap((segment) => {
    const entry = replaced.get(segment);
    return entry === undefined ? segment : entry ? dataset.open({ ...segment.data, entry }) : [];
  });
}

/** Both as one, where `second` is of what `first` left of the version. */
function inTurn({ segments }: Version, first: Replacements, second: Replacements): Replacements {
  const byId = new Map([...first, ...second].map(([{ entry }, next]) => [entry.id, next]));
  const touched = segments.filter(({ entry }) => byId.has(entry.id));
  return new Map(touched.map((segment) => [segment, byId.get(segment.entry.id) ?? null]));
}

function hide(version: Version, absorbed: Absorbed[]): Replacements {
  const hidden = new Map<string, Range[][]>();
  for (const [id, groups] of absorbed.flatMap((each) => each.hidden)) {
    if (!hidden.get(id)?.push(groups)) hidden.set(id, [groups]);
  }
  const touched = version.segments.filter(({ entry }) => hidden.has(entry.id));
  return new Map(
    touched.map((segment) => [segment, segment.without(hidden.get(segment.entry.id)?.flat() ?? [])]),
  );
}

async function repeatError(
  { schema }: Version,
  { column, hex, rows }: RepeatedKey,
  steps: CommitSteps,
  { inputLabels }: Provenance,
): Promise<WakelineError> {
  const say = async (key: number[]): Promise<Statement> => ({
    origin: await steps.originOf(key),
    subject: `${schema.tables[key.length - 1].noun} ${key.join('-')} has ${column}`,
    value: `0x${hex}`,
  });
  return conflict(inputLabels, await say(rows[0]), await say(rows[1]));
}

function amend(
  record: DatasetRecord,
  { claims, facts, inputLabels, generated = false, following: { finalized, position } = {} }: Provenance,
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
    finalized: (finalized?.number ?? -1) > (record.finalized?.number ?? -1) ? finalized : record.finalized,
    positions: position ? { ...record.positions, [position.source]: position.value } : record.positions,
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

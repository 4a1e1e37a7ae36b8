// Appends to a log wait their turn in one queue, and all that are waiting go into one commit. The workers parse the
// next commits meanwhile.
import { WakelineError } from '../../shared/errors';
import type { Dataset } from '../engine/dataset';
import type { Engine } from '../engine/engine';
import { takeWhatFits } from '../engine/index/tiers';
import { blankLog, LogWriter } from '../engine/log-writer';
import type { DatasetRecord, LogState } from '../engine/query/record';
import type { Version } from '../engine/query/version';
import { Workshop } from '../engine/workshop';
import type { LogRows } from '../kinds/log/log-rows';
import { joinRows } from '../sources/log/join-rows';
import { parseRecords, type Fault, type Outcome, type StreamReading } from '../sources/stream/parse-records';
import { release } from '../engine/store/release';
import { joinRecords, sizeOf, splitRecords, type Records } from '../sources/stream/records';
import { stageLogRows, uniteColumns, type StagedRows } from './log-staging';
import type { Tasks } from './tasks';

/** Up to this, parsing takes less time than a hop to a worker. */
const SMALL_BYTES = 64 * 1024;
/** Of one commit: so many small appends keep this thread for some 20 ms. */
const MOST_SMALL_BYTES = 512 * 1024;
/** A lone append is shared between the workers in parts no smaller than this. */
const LEAST_PART_BYTES = 384 * 1024;
const NEVER = new AbortController().signal;

export interface Append {
  /** They share their memory with nothing else, for it is released in the end. */
  records: Records[];
  reading: StreamReading;
  /** Throws to refuse all of the events. Otherwise returns the sources' positions to store with them. */
  accept(outcome: Outcome): Record<string, unknown> | undefined;
  /** Marks a new dataset as not real data. */
  isGenerated?: boolean;
}

interface Waiting extends Append {
  resolve(outcome: Outcome): void;
  reject(error: unknown): void;
}

/** A small append, parsed on this thread. */
interface Parsed {
  rows: LogRows;
  firstSequence: number;
}

type Part = { outcome: Outcome } & (Parsed | { staged: StagedRows });

const isSmall = ({ records }: Pick<Append, 'records'>): boolean => sizeOf(records) <= SMALL_BYTES;

const queues = new WeakMap<Dataset, Queue>();

/** What one worker parses at a time. It makes a segment that is full enough never to be merged. */
export const partBytes = ({ settings }: Engine): number => settings.chunkBytes / 2;

/** Creates the dataset if need be. The events are on disk when this resolves. */
export function appendToLog(engine: Engine, name: string, append: Append): Promise<Outcome> {
  return new Promise((resolve, reject) => {
    if (engine.datasets.some((each) => each.name === name && !each.version.record.log))
      throw new WakelineError('CONFLICT', `"${name}" is a chain, and these events are for a log.`);
    const dataset = engine.datasetFor(name, 'log');
    const queue = queues.get(dataset) ?? new Queue(engine, dataset);
    queues.set(dataset, queue);
    queue.add({ ...append, resolve, reject });
  });
}

class Queue {
  private readonly waiting: Waiting[] = [];
  private rounds = 0;
  private latest: Promise<void> = Promise.resolve();
  /** The first sequence number that no round under way can take. */
  private unclaimed = 0;

  constructor(
    private readonly engine: Engine,
    private readonly dataset: Dataset,
  ) {}

  add(append: Waiting): void {
    this.waiting.push(append);
    this.advance();
  }

  private advance(): void {
    const { engine, dataset, waiting } = this;
    const { workers } = engine.settings;
    const share = (append: Waiting): number =>
      sizeOf(append.records) / (isSmall(append) ? MOST_SMALL_BYTES : partBytes(engine));
    // Small appends gain more from sharing a commit than from starting early.
    while (waiting.length > 0 && (this.rounds === 0 || (this.rounds <= workers && !waiting.every(isSmall)))) {
      const appends = waiting.splice(0, takeWhatFits(waiting, share, 1).length);
      const isAlone = this.rounds++ === 0 && appends.length === 1 && waiting.length === 0;
      const first = Math.max(this.rounds > 1 ? this.unclaimed : 0, nextSequenceOf(dataset.version.record));
      // No event is shorter than a byte.
      this.unclaimed = first + sizeOf(appends.flatMap(({ records }) => records));
      const before = this.latest;
      this.latest = this.commit(appends, first, isAlone, before)
        .then(
          (committed) => committed.forEach(([append, outcome]) => append.resolve(outcome)),
          (error: unknown) => appends.forEach((append) => append.reject(error)),
        )
        .finally(() => {
          for (const { bytes } of appends.flatMap(({ records }) => records)) release(bytes);
          this.rounds--;
          this.advance();
        });
    }
  }

  private async commit(
    appends: Waiting[],
    first: number,
    isAlone: boolean,
    before: Promise<void>,
  ): Promise<[Waiting, Outcome][]> {
    const { engine, dataset } = this;
    const inTurn = async (workshop: Workshop<Tasks>, early?: Round): Promise<[Waiting, Outcome][]> => {
      await Promise.all([before, early?.staged]);
      return LogWriter.hold(dataset, workshop, NEVER, (writer) => {
        const { version } = writer;
        const round = early?.fits(version.record)
          ? early
          : new Round(engine, workshop, version, appends, nextSequenceOf(version.record), isAlone);
        return round.commit(writer);
      });
    };
    if (appends.every(isSmall))
      return dataset.parts.folders.withSharedScratch((scratch) => inTurn(withoutWorkers(engine, scratch)));
    return engine.inWorkshop(
      'log',
      (workshop: Workshop<Tasks>) =>
        inTurn(workshop, new Round(engine, workshop, dataset.version, appends, first, isAlone)),
      dataset.name,
    );
  }
}

const nextSequenceOf = ({ log }: DatasetRecord): number => log?.nextSequence ?? 0;

function withoutWorkers({ settings, storage }: Engine, scratch: string): Workshop<Tasks> {
  const job = { kind: 'log', settings, directory: storage.directory, scratch };
  return new Workshop(() => Promise.reject(new Error('A small append runs no task.')), job);
}

/** One commit. It starts to parse at once, and numbers its events in the order of the appends. */
class Round {
  readonly staged: Promise<PromiseSettledResult<Part[]>[]>;
  private readonly known: Set<string>;
  private nextSequence: number;
  private readonly zone: string;

  constructor(
    private readonly engine: Engine,
    private readonly workshop: Workshop<Tasks>,
    private readonly basis: Version,
    private readonly appends: Waiting[],
    private readonly firstSequence: number,
    private readonly isAlone: boolean,
  ) {
    const { log, zone } = basis.record;
    this.known = new Set(log?.attributes.map(([name]) => name));
    this.nextSequence = firstSequence;
    this.zone = log ? zone : (appends[0].reading.zone ?? zone);
    this.staged = Promise.allSettled(appends.map((append) => this.stage(append)));
  }

  /** False if the log has since changed in what the parsing relied on. */
  fits(now: DatasetRecord): boolean {
    const { log, zone } = this.basis.record;
    return (
      nextSequenceOf(now) <= this.firstSequence &&
      now.zone === zone &&
      now.log?.attributes.length === log?.attributes.length
    );
  }

  async commit(writer: LogWriter): Promise<[Waiting, Outcome][]> {
    const { record } = writer.version;
    const staged = await this.staged;
    const positions = { ...record.positions };
    const accepted: [Waiting, Outcome][] = [];
    const parts: Part[] = [];
    this.appends.forEach((append, at) => {
      const result = staged[at];
      try {
        if (result.status === 'rejected') return append.reject(result.reason);
        const outcome = addUp(result.value);
        Object.assign(positions, append.accept(outcome));
        accepted.push([append, outcome]);
        parts.push(...result.value);
      } catch (error) {
        append.reject(error);
      }
    });
    if (accepted.length === 0) return [];

    const generated = record.log ? record.generated : (accepted[0][0].isGenerated ?? false);
    const written = await this.writeParsed(parts);
    const next = {
      ...record,
      zone: this.zone,
      generated,
      positions,
      log: this.logWith(record.log ?? blankLog(), written),
    };
    await writer.append(
      written.flatMap(({ segments }) => segments),
      next,
    );
    return accepted;
  }

  /** Takes its sequence numbers before it first waits. */
  private async stage({ records, reading: given }: Append): Promise<Part[]> {
    const reading = { ...given, zone: given.zone ?? this.zone };
    const known = [...this.known];
    if (isSmall({ records })) {
      const { rows, outcome } = parseRecords(joinRecords(records), reading, known);
      for (const name of rows.attributes.keys()) this.known.add(name);
      return [{ rows, outcome, firstSequence: this.take(rows.length) }];
    }
    const { workshop } = this;
    const bytes = sizeOf(records);
    let firstSequence = this.take(bytes);
    return this.engine.scheduler.foreground(() =>
      workshop.each(splitRecords(records, this.countParts(bytes)), NEVER, async ({ records: own, first }) => {
        const input = { records: own, reading, known, firstSequence };
        const transfer = [own.bytes.buffer, own.ends.buffer] as ArrayBuffer[];
        firstSequence += own.bytes.length;
        const { staged, outcome } = await workshop.run('stageRecords', input, transfer);
        return { staged, outcome: shifted(outcome, first) };
      }),
    );
  }

  /** Such that no worker is left waiting for another. */
  private countParts(bytes: number): number {
    const { workers } = this.engine.settings;
    const full = bytes / partBytes(this.engine);
    if (full > workers) return Math.round(full / workers) * workers;
    const shared = this.isAlone ? Math.min(workers, Math.floor(bytes / LEAST_PART_BYTES)) : 1;
    return Math.max(1, Math.round(full), shared);
  }

  private take(count: number): number {
    return (this.nextSequence += count) - count;
  }

  /** Small appends that follow each other make one segment. */
  private async writeParsed(parts: Part[]): Promise<StagedRows[]> {
    const { settings, scratch } = this.workshop.job;
    const workspace = { schema: this.basis.schema, settings, storage: this.engine.storage, scratch };
    const staged: StagedRows[] = [];
    const run: Parsed[] = [];
    for (const part of [...parts, undefined]) {
      if (part && 'rows' in part) {
        run.push(part);
        continue;
      }
      const parsed = run.splice(0);
      if (parsed.length > 0)
        staged.push(
          await stageLogRows(workspace, joinRows(parsed.map(({ rows }) => rows)), parsed[0].firstSequence),
        );
      if (part) staged.push(part.staged);
    }
    return staged;
  }

  private logWith(before: LogState, parts: StagedRows[]): LogState {
    const { nextSequence } = this;
    const added = uniteColumns(parts);
    // Undoing an import goes back to the columns from before it, and these events stay.
    const imports = before.imports.map((each) => ({ ...each, before: uniteColumns([each.before, added]) }));
    return {
      ...before,
      ...uniteColumns([before, added]),
      nextSequence,
      imports: imports.length > 0 ? imports : before.imports,
    };
  }
}

function shifted(outcome: Outcome, by: number): Outcome {
  const shift = ({ index, reason }: Fault): Fault => ({ index: index + by, reason });
  const { firstFault, latestFaults } = outcome;
  return { ...outcome, firstFault: firstFault && shift(firstFault), latestFaults: latestFaults.map(shift) };
}

function addUp(parts: Part[]): Outcome {
  const outcomes = parts.map(({ outcome }) => outcome);
  return {
    events: outcomes.reduce((sum, { events }) => sum + events, 0),
    faults: outcomes.reduce((sum, { faults }) => sum + faults, 0),
    firstFault: outcomes.find(({ firstFault }) => firstFault)?.firstFault,
    latestFaults: outcomes.flatMap(({ latestFaults }) => latestFaults),
  };
}

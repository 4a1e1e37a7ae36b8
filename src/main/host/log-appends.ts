// Appends to a log wait their turn in one queue, and all that are waiting go into one commit.
import { WakelineError } from '../../shared/errors';
import type { Dataset } from '../engine/dataset';
import type { Engine } from '../engine/engine';
import { takeWhatFits } from '../engine/index/tiers';
import { blankLog, LogWriter } from '../engine/log-writer';
import type { LogState } from '../engine/query/record';
import { Workshop } from '../engine/workshop';
import type { LogRows } from '../kinds/log/log-rows';
import { joinRows } from '../sources/log/join-rows';
import { parseRecords, type Fault, type Outcome, type StreamReading } from '../sources/stream/parse-records';
import { joinRecords, splitRecords, type Records } from '../sources/stream/records';
import { stageLogRows, uniteColumns, type StagedRows } from './log-staging';
import type { Tasks } from './tasks';

/** Up to this, parsing takes less time than a hop to a worker. */
const SMALL_BYTES = 64 * 1024;
/** Of one commit: so many small appends keep this thread for some 20 ms. */
const MOST_SMALL_BYTES = 512 * 1024;
const NEVER = new AbortController().signal;

export interface Append {
  records: Records;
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

const isSmall = ({ records }: Pick<Append, 'records'>): boolean => records.bytes.length <= SMALL_BYTES;

const queues = new WeakMap<Dataset, Waiting[]>();

/** What one worker parses at a time. It makes a segment that is full enough never to be merged. */
export const partBytes = ({ settings }: Engine): number => settings.chunkBytes / 2;

/** Creates the dataset if need be. The events are on disk when this resolves. */
export function appendToLog(engine: Engine, name: string, append: Append): Promise<Outcome> {
  return new Promise((resolve, reject) => {
    if (engine.datasets.some((each) => each.name === name && !each.version.record.log))
      throw new WakelineError('CONFLICT', `"${name}" is a chain, and these events are for a log.`);
    const dataset = engine.datasetFor(name, 'log');
    const queue = queues.get(dataset) ?? [];
    queue.push({ ...append, resolve, reject });
    if (!queues.has(dataset)) void drain(engine, dataset, queue);
  });
}

async function drain(engine: Engine, dataset: Dataset, queue: Waiting[]): Promise<void> {
  const share = (append: Waiting): number =>
    append.records.bytes.length /
    (isSmall(append) ? MOST_SMALL_BYTES : partBytes(engine) * engine.settings.workers * 2);
  queues.set(dataset, queue);
  while (queue.length > 0) {
    const round = queue.splice(0, takeWhatFits(queue, share, 1).length);
    const commit = (workshop: Workshop<Tasks>): Promise<[Waiting, Outcome][]> =>
      LogWriter.hold(dataset, workshop, NEVER, (writer) => new Round(engine, workshop, writer).commit(round));
    try {
      const committed = await (round.every(isSmall)
        ? commit(withoutWorkers(engine, dataset))
        : engine.inWorkshop('log', commit, dataset.name));
      for (const [append, outcome] of committed) append.resolve(outcome);
    } catch (error) {
      for (const append of round) append.reject(error);
    }
  }
  queues.delete(dataset);
}

/** Making and deleting a scratch folder would take longer than a small commit. */
function withoutWorkers({ settings, storage }: Engine, { parts }: Dataset): Workshop<Tasks> {
  const job = { kind: 'log', settings, directory: storage.directory, scratch: parts.folders.scratch };
  return new Workshop(() => Promise.reject(new Error('A small append runs no task.')), job);
}

/** One commit. Its events are numbered in the order of the appends. */
class Round {
  private readonly before: LogState;
  private readonly known: Set<string>;
  private nextSequence: number;
  private zone: string;

  constructor(
    private readonly engine: Engine,
    private readonly workshop: Workshop<Tasks>,
    private readonly writer: LogWriter,
  ) {
    const { log = blankLog(), zone } = writer.version.record;
    this.before = log;
    this.known = new Set(log.attributes.map(([name]) => name));
    this.nextSequence = log.nextSequence;
    this.zone = zone;
  }

  async commit(appends: Waiting[]): Promise<[Waiting, Outcome][]> {
    const { record } = this.writer.version;
    if (!record.log) this.zone = appends[0].reading.zone ?? this.zone;
    const staged = await Promise.allSettled(appends.map((append) => this.stage(append)));
    const positions = { ...record.positions };
    const accepted: [Waiting, Outcome][] = [];
    const parts: Part[] = [];
    appends.forEach((append, at) => {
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
    const next = { ...record, zone: this.zone, generated, positions, log: this.logWith(written) };
    await this.writer.append(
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
      const { rows, outcome } = parseRecords(records, reading, known);
      for (const name of rows.attributes.keys()) this.known.add(name);
      return [{ rows, outcome, firstSequence: this.take(rows.length) }];
    }
    const tasks = Array.from(splitRecords(records, partBytes(this.engine)), async (part): Promise<Part> => {
      const own = joinRecords([part.records]);
      // No event is shorter than a byte.
      const input = { records: own, reading, known, firstSequence: this.take(own.bytes.length) };
      const transfer = [own.bytes.buffer, own.ends.buffer] as ArrayBuffer[];
      const { staged, outcome } = await this.workshop.run('stageRecords', input, transfer);
      return { staged, outcome: shifted(outcome, part.first) };
    });
    // None may still be writing to scratch when it is deleted.
    await this.engine.scheduler.foreground(() => Promise.allSettled(tasks));
    return Promise.all(tasks);
  }

  private take(count: number): number {
    return (this.nextSequence += count) - count;
  }

  /** Small appends that follow each other make one segment. */
  private async writeParsed(parts: Part[]): Promise<StagedRows[]> {
    const { settings, scratch } = this.workshop.job;
    const workspace = { schema: this.writer.version.schema, settings, storage: this.engine.storage, scratch };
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

  private logWith(parts: StagedRows[]): LogState {
    const { before, nextSequence } = this;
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

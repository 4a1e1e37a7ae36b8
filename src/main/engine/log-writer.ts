import { randomInt, randomUUID } from 'node:crypto';
import { WakelineError } from '../../shared/errors';
import { OVERLAP_CHOICES } from '../../shared/log';
import type { Change, Dataset } from './dataset';
import { fold } from './fold';
import { noEvents } from './mining/counted';
import { defaultPerspective, type Analysis } from './mining/perspective';
import { pack, primarySummary } from './mining/summary';
import { Tally } from './mining/tally';
import { findOverlap, heirsOf, type Overlap } from './overlap';
import { between } from './query/ordered-fields';
import { Pace } from './query/pace';
import { anyOf, EVERYTHING, type Predicate } from './query/predicate';
import { scan } from './query/scan';
import type { DatasetRecord, ImportRecord, LogState } from './query/record';
import { Version } from './query/version';
import { eventTable, KEY } from './store/schema';
import { dataOf, filesOf, type Segment, type SegmentData } from './store/segment';
import type { EngineTasks } from './tasks';
import type { Workshop } from './workshop';

const UNDOABLE_IMPORTS = 20;
type OnOverlap = (typeof OVERLAP_CHOICES)[number];

/** New events in scratch, numbered from the log's `nextSequence` on. */
export interface Incoming {
  segments: SegmentData[];
  files: { name: string; firstSequence: number }[];
  /** The dataset's record once they are in. */
  record: DatasetRecord & { log: LogState };
  /** Selects, among the incoming events, those to leave out. */
  ignore?(version: Version): Promise<Predicate>;
  onOverlap?: OnOverlap;
  switchesOff: boolean;
}

export interface LogCommitted {
  added: number;
  ignored: number;
  repeats: number;
  /** With the raw log off: see `Folded`. */
  doubtful: number;
  late: number;
}

export function blankLog(): LogState {
  return {
    tag: randomInt(2 ** 32),
    nextSequence: 0,
    generation: randomUUID(),
    attributes: [],
    hasStarts: false,
    imports: [],
  };
}

const eventsIn = (segments: readonly SegmentData[]): number =>
  segments.reduce((sum, { entry }) => sum + entry.rows[entry.rows.length - 1], 0);

/** Changes to a log. Its events never merge, so a commit adds segments and rewrites only those that lose some. */
export class LogWriter {
  private constructor(
    private readonly dataset: Dataset,
    readonly version: Version,
    private readonly workshop: Workshop<EngineTasks>,
    private readonly signal: AbortSignal,
  ) {}

  /** `work` is the dataset's only writer while it runs. */
  static hold<T>(
    dataset: Dataset,
    workshop: Workshop<EngineTasks>,
    signal: AbortSignal,
    work: (writer: LogWriter) => Promise<T>,
  ): Promise<T> {
    return dataset.write((version) => work(new LogWriter(dataset, version, workshop, signal)), signal);
  }

  add(incoming: Incoming): Promise<LogCommitted> {
    return this.dataset.withProvisional(this.workshop.job.scratch, filesOf(incoming.segments), async () => {
      const { schema, segments: stored, indexes } = this.version;
      const arrived = incoming.segments.map(this.dataset.open);
      const before = new Version(schema, incoming.record, [], indexes);
      const alone = before.withSegments(arrived);
      const ignored = await incoming.ignore?.(alone);
      const { rest } = ignored ? await this.divide(alone, ignored) : { rest: arrived };

      return this.withWritten(rest, arrived, async () => {
        const counts = await this.addAll(incoming, before.withSegments([...stored, ...rest]), rest);
        return { ...counts, ignored: eventsIn(incoming.segments) - eventsIn(dataOf(rest)) };
      });
    });
  }

  /** Adds streamed events. Their source sees to it that none comes twice, and no `undo` takes them back. */
  append(segments: SegmentData[], record: Incoming['record']): Promise<void> {
    return this.dataset.withProvisional(this.workshop.job.scratch, filesOf(segments), async () => {
      const { schema, segments: stored } = this.version;
      const arrived = segments.map(this.dataset.open);
      if (record.log.counted)
        await this.foldIn(record, new Version(schema, record, [], []).withSegments(arrived), 'append');
      else await this.publish(record, [...stored, ...arrived]);
    });
  }

  async undo(): Promise<{ removed: number; restored: number }> {
    const { record, schema } = this.version;
    const last = record.log?.imports.at(-1);
    if (record.log?.counted) throw noEvents(this.version, 'An import cannot be taken back out of them.');
    if (!record.log || !last)
      throw new WakelineError('NOT_FOUND', `The dataset "${record.name}" has no import to undo.`);
    const restored = last.replaced.map((entry) => this.dataset.open({ entry }));
    const imported = anyOf([
      between({ table: eventTable(schema), column: KEY }, last.firstSequence, last.endSequence - 1),
      heirsOf(restored),
    ]);
    const { rest } = await this.divide(this.version, imported);
    const log = {
      ...record.log,
      ...last.before,
      generation: randomUUID(),
      imports: record.log.imports.slice(0, -1),
    };
    await this.withWritten(rest, this.version.segments, () =>
      this.publish({ ...record, log }, [...rest, ...restored]),
    );
    return { removed: last.events, restored: eventsIn(dataOf(restored)) };
  }

  async switchOff(): Promise<void> {
    const { record } = this.version;
    if (record.log && !record.log.counted)
      await this.foldIn({ ...record, log: record.log }, this.version, undefined);
  }

  private async addAll(
    incoming: Incoming,
    all: Version,
    arrived: Segment[],
  ): Promise<Omit<LogCommitted, 'ignored'>> {
    const { record, files, onOverlap } = incoming;
    const stored = this.version.segments;
    const { firstSequence } = files[0];
    const { repeats, dropped, inherited } = await this.settleOverlap(incoming, all, arrived);
    const { rest, taken } = dropped
      ? await this.divide(all, dropped, firstSequence, inherited)
      : { rest: [...all.segments], taken: [] };

    return this.withWritten([...rest, ...taken], all.segments, async () => {
      if (record.log.counted || incoming.switchesOff) {
        const folded = await this.foldIn(record, all.withSegments(rest), onOverlap);
        return {
          added: folded.events - eventsIn(dataOf(stored)),
          repeats,
          doubtful: folded.doubtful,
          late: folded.late,
        };
      }
      const added = eventsIn(dataOf(rest)) - eventsIn(dataOf(stored));
      const replaced = dataOf(taken);
      const { attributes = [], hasStarts = false } = this.version.record.log ?? {};
      const entry: ImportRecord = {
        files: files.map(({ name }) => name),
        events: added + eventsIn(replaced),
        time: new Date().toISOString(),
        firstSequence,
        endSequence: record.log.nextSequence,
        replaced: replaced.map((data) => data.entry),
        before: { attributes, hasStarts },
      };
      const imports = [...record.log.imports, entry].slice(-UNDOABLE_IMPORTS);
      const generation = taken.length > 0 ? randomUUID() : record.log.generation;
      await this.publish({ ...record, log: { ...record.log, imports, generation } }, rest);
      return { added, repeats, doubtful: 0, late: 0 };
    });
  }

  /** How many incoming events repeat others, and which events the user's choice drops. */
  private async settleOverlap(
    { files, onOverlap }: Incoming,
    all: Version,
    arrived: Segment[],
  ): Promise<{ repeats: number; dropped?: Predicate; inherited?: Overlap['inherited'] }> {
    const times = all.withSegments(arrived).times;
    const mayOverlap = times && (files.length > 1 || this.version.segmentsIn(...times).length > 0);
    if (!mayOverlap) return { repeats: 0 };
    const sourceStarts = files.map(({ firstSequence }) => firstSequence);
    const { repeats, repeated, inherited } = await findOverlap(
      this.analyse(all, between(all.schema.time, ...times)),
      sourceStarts,
    );
    if (repeats.count === 0 || onOverlap === 'append') return { repeats: repeats.count };
    if (!onOverlap) {
      const earlier = this.dataset.exists
        ? 'an event that was imported before'
        : 'an event in an earlier file';
      throw overlapError(
        `${repeats.count} of ${eventsIn(dataOf(arrived))} events have the case, activity and time of ${earlier}`,
        OVERLAP_CHOICES,
      );
    }
    if (onOverlap === 'skip') return { repeats: repeats.count, dropped: repeats.toPredicate() };
    return { repeats: repeats.count, dropped: repeated.toPredicate(), inherited };
  }

  private async foldIn(
    record: Incoming['record'],
    events: Version,
    onOverlap: OnOverlap | undefined,
  ): ReturnType<typeof fold> {
    const { counted } = record.log;
    // A new generation also names a fresh set of last events.
    const generation = counted ? record.log.generation : randomUUID();
    const folded = await fold(
      this.dataset,
      this.analyse(events, EVERYTHING),
      generation,
      onOverlap === 'skip',
    );
    if (folded.doubtful > 0 && onOverlap !== 'skip' && onOverlap !== 'append') {
      const cause =
        'are not newer than the last event of their case. With the raw log off they cannot be compared or replaced';
      throw overlapError(
        `${folded.doubtful} of ${folded.events} events ${cause}, so each may be a repeat or late`,
        ['skip', 'append'],
      );
    }
    const totals = {
      events: (counted?.events ?? 0) + folded.events,
      late: (counted?.late ?? 0) + folded.late,
      times: events.times,
    };
    const log = { ...record.log, generation, imports: [], attributes: [], counted: totals };
    const tally = (counted ? primarySummary(this.version) : new Tally()).add(folded.tally);
    await this.publish({ ...record, log }, [], {
      summary: new Uint8Array(pack(tally, log)),
      lastEvents: folded.lastEvents,
    });
    return folded;
  }

  /** The version's segments without the matching events, and those of the matches that lie below a sequence number. */
  private async divide(
    version: Version,
    predicate: Predicate,
    keepBelow = 0,
    inherited: Overlap['inherited'] = new Map(),
  ): Promise<{ rest: Segment[]; taken: Segment[] }> {
    const losses = new Map<Segment, Uint32Array | 'all'>(
      [...inherited.keys()].map((segment) => [segment, new Uint32Array(0)]),
    );
    // Stored and incoming events never share a segment, so its first sequence number speaks for all of it.
    const keepsTaken = ({ entry }: Segment): boolean => entry.lastKeys[0] < keepBelow;
    await scan(this.analyse(version, predicate), (segment, rows, isWhole) =>
      losses.set(segment, isWhole && !keepsTaken(segment) ? 'all' : rows.slice()),
    );
    const divided = await this.workshop.each(losses, this.signal, async ([segment, rows]) =>
      rows === 'all'
        ? { taken: [], rest: [] }
        : this.workshop.run('divide', {
            segment: segment.data,
            rows,
            keepsTaken: keepsTaken(segment),
            inherited: inherited.get(segment),
          }),
    );
    return {
      rest: [
        ...version.segments.filter((segment) => !losses.has(segment)),
        ...divided.flatMap(({ rest }) => rest).map(this.dataset.open),
      ],
      taken: divided.flatMap(({ taken }) => taken).map(this.dataset.open),
    };
  }

  /** Makes those of the `segments` readable that a task has just written, which are those not `known`. */
  private withWritten<T>(segments: Segment[], known: readonly Segment[], work: () => Promise<T>): Promise<T> {
    const old = new Set(known);
    return this.dataset.withProvisional(
      this.workshop.job.scratch,
      filesOf(dataOf(segments.filter((segment) => !old.has(segment)))),
      work,
    );
  }

  /** Makes exactly these segments the dataset's. */
  private async publish(
    record: DatasetRecord,
    segments: Segment[],
    more: Pick<Change, 'summary' | 'lastEvents'> = {},
  ): Promise<void> {
    this.signal.throwIfAborted();
    const [before, after] = [new Set(this.version.segments), new Set(segments)];
    await this.dataset.publish(() => ({
      record: { ...record, revision: randomUUID() },
      added: dataOf(segments.filter((segment) => !before.has(segment))),
      replaced: new Map(
        [...before].filter((segment) => !after.has(segment)).map((segment) => [segment, null]),
      ),
      ...more,
    }));
  }

  private analyse(version: Version, predicate: Predicate): Analysis {
    const { storage } = this.dataset.parts;
    const { settings } = this.workshop.job;
    return {
      version,
      predicate,
      pace: new Pace(this.signal),
      perspective: defaultPerspective(version.schema),
      storage,
      settings,
    };
  }
}

function overlapError(cause: string, choices: readonly OnOverlap[]): WakelineError {
  const question = `Choose what to do with them (--on-overlap): ${choices.join(', ')}.`;
  return new WakelineError('OVERLAP', `${cause}. Nothing was imported. ${question}`, [...choices]);
}

import { isDeepStrictEqual } from 'node:util';
import { Mutex } from 'async-mutex';
import { hasCode, WakelineError } from '../../../shared/errors';
import type { OffsetGap, SetAside, StreamTally } from '../../../shared/sources';
import type { Engine } from '../../engine/engine';
import type { CsvHeader } from '../../sources/files/csv-cutter';
import {
  KEPT_FAULTS,
  type Fault,
  type Outcome,
  type StreamReading,
} from '../../sources/stream/parse-records';
import { joinRecords, recordAt, type Records } from '../../sources/stream/records';
import { findHeaderRecord, settleReading, type StreamOptions } from '../../sources/stream/settle';
import { appendToLog, partBytes } from '../log-appends';
import { addressOf } from './address';
import type { FollowContext } from './follower';
import { redactorFor } from './redact';

/** How to read a stream is first tried on so much of it, and given up on at the second figure. */
const FIRST_SAMPLE_BYTES = 64 * 1024;
const LAST_SAMPLE_BYTES = 16 * 2 ** 20;
/** So many busy streams may each read a part ahead for every worker. More of them share that much. */
const FULL_READERS = 2;
const KEPT_GAPS = 100;
const KEPT_TEXT_BYTES = 200;
const NO_TALLY: StreamTally = {
  events: 0,
  setAside: 0,
  tombstones: 0,
  latestSetAside: [],
  gaps: [],
  missed: 0,
};

/** What a source has read in one go. */
export interface Piece<Place> {
  records: Records;
  /** Names a record for the user. */
  where(index: number): string;
  /** From where to go on after it. */
  place: Place;
  /** It begins a file, which may have a CSV header of its own. */
  isStart?: boolean;
  /** These two help to settle how a file is read. */
  header?: CsvHeader;
  encoding?: string;
  tombstones?: number;
  gaps?: OffsetGap[];
  setAside?: SetAside;
}

/** A source's entry in its dataset's `positions`. */
export interface Position<Place> {
  place: Place;
  options: StreamOptions;
  reading: StreamReading;
  tally: StreamTally;
}

export function positionsOf({ engine, settings }: FollowContext): Record<string, unknown> {
  return engine.datasets.find(({ name }) => name === settings.dataset)?.version.record.positions ?? {};
}

/** For each store, the streams that run. They share the memory for reading ahead. */
const running = new WeakMap<Engine, Set<LogStream<unknown>>>();

/** Stores a source's records, each commit with the place that it reaches. The source reads on during a commit. */
export class LogStream<Place> {
  /** Where the last run ended. */
  readonly stored: Position<Place> | undefined;
  /** Undefined until the records have settled it. Nothing is stored before that, so a wrong option costs nothing. */
  reading: StreamReading | undefined;
  private readonly options: StreamOptions;
  private tally: StreamTally;
  private pending: Piece<Place>[] = [];
  private inCommit: Piece<Place>[] = [];
  /** It has caught up once. */
  private isLive = false;
  private pendingBytes = 0;
  private triedBytes = 0;
  private waitedBytes = 0;
  private committing: Promise<void> | undefined;
  private failure: { error: unknown } | undefined;
  private readonly turn = new Mutex();

  private constructor(private readonly context: FollowContext) {
    const {
      id,
      case: caseId,
      activity,
      time,
      start,
      timeFormat,
      zone,
      encoding,
      activityPrefix,
      columns,
    } = context.settings;
    const given = {
      case: caseId,
      activity,
      time,
      start,
      timeFormat,
      zone,
      encoding,
      activityPrefix,
      columns,
    };
    this.stored = positionsOf(context)[id] as Position<Place> | undefined;
    this.options = {
      ...this.stored?.options,
      ...Object.fromEntries(Object.entries(given).filter(([, value]) => value !== undefined)),
    };
    if (isDeepStrictEqual(this.options, this.stored?.options)) this.reading = this.stored?.reading;
    this.tally = this.stored?.tally ?? NO_TALLY;
  }

  /** When `work` returns, all that it pushed is stored. However it ends, no commit is left running. */
  static async run<Place>(
    context: FollowContext,
    work: (stream: LogStream<Place>) => Promise<void>,
  ): Promise<void> {
    const stream = new LogStream<Place>(context);
    const streams = running.get(context.engine) ?? new Set();
    running.set(context.engine, streams.add(stream));
    try {
      await work(stream);
      await stream.inTurn(async () => {
        await stream.settle('ended');
        await stream.drain();
      });
    } finally {
      stream.failure ??= { error: new WakelineError('CANCELLED', 'Cancelled.') };
      await stream.committing;
      streams.delete(stream);
    }
  }

  /** Waits while too much is still to be stored. */
  push(piece: Piece<Place>): Promise<void> {
    return this.inTurn(async () => {
      if (piece.isStart) await this.takeHeader(piece.records);
      this.pending.push(piece);
      this.pendingBytes += piece.records.bytes.length;
      if (this.pendingBytes >= Math.max(FIRST_SAMPLE_BYTES, this.triedBytes * 2))
        await this.settle(this.pendingBytes < LAST_SAMPLE_BYTES ? 'reading' : 'ended');
      this.startCommit();
      if (this.isFarAhead) await this.committing;
    });
  }

  /** Says that the source has no more for now. */
  caughtUp(): Promise<void> {
    return this.inTurn(async () => {
      if (this.pendingBytes !== this.waitedBytes) await this.settle('waiting');
      this.isLive = true;
      this.waitedBytes = this.pendingBytes;
      this.startCommit();
    });
  }

  /** `unread` is what the source has beyond that which it has pushed. */
  report(unread: number, unit: 'records' | 'bytes'): void {
    const sizeOf = ({ records }: Piece<Place>): number =>
      (unit === 'bytes' ? records.bytes : records.ends).length;
    const unstored = [...this.pending, ...this.inCommit].reduce((sum, piece) => sum + sizeOf(piece), 0);
    this.context.report({ phase: this.isLive ? 'live' : 'backfilling', lag: unread + unstored });
  }

  private get isFarAhead(): boolean {
    const { engine } = this.context;
    const busy = [...(running.get(engine) ?? [])].filter(({ inCommit }) => inCommit.length > 0).length;
    return (
      this.pendingBytes >= partBytes(engine) * engine.settings.workers * Math.min(1, FULL_READERS / busy)
    );
  }

  private inTurn(work: () => Promise<void>): Promise<void> {
    return this.turn.runExclusive(async () => {
      if (!this.failure) await work();
      if (this.failure) throw this.failure.error;
    });
  }

  private async takeHeader(records: Records): Promise<void> {
    await this.settle('waiting');
    if (!this.reading?.csv) return;
    await this.drain();
    const { mapping, encoding, csv } = this.reading;
    const named = { case: mapping.case.join('+'), activity: mapping.activity, time: mapping.time.join('+') };
    this.reading = { ...this.reading, csv: findHeaderRecord(records, named, encoding) ?? csv };
  }

  /** While the source is `reading`, its next records may settle what these leave open. */
  private async settle(state: 'reading' | 'waiting' | 'ended'): Promise<void> {
    if (this.reading || this.pendingBytes === 0) return;
    const [{ header, encoding }] = this.pending;
    const records = joinRecords(this.pending.map((piece) => piece.records));
    const { shown } = addressOf(this.context.settings.source);
    const attempt = (): StreamReading =>
      settleReading(shown, records, { encoding, ...this.options }, this.stored?.reading.csv ?? header);
    this.triedBytes = this.pendingBytes;
    try {
      this.reading = attempt();
    } catch (error) {
      if (!(error instanceof WakelineError) || error.code === 'BAD_REQUEST') throw error;
      if (state === 'reading') return;
      if (state === 'waiting' && hasCode(error, 'NO_EVENTS')) {
        if (!header) this.context.warn(error);
        return;
      }
      if (error.code !== 'AMBIGUOUS_TIME' || !error.choices) throw error;
      this.options.timeFormat = await this.context.ask(error.message, error.choices);
      this.reading = attempt();
    }
  }

  private async drain(): Promise<void> {
    this.startCommit();
    while (this.committing) await this.committing;
  }

  private startCommit(): void {
    if (this.committing || this.failure || !this.reading || this.pending.length === 0) return;
    this.inCommit = this.pending.splice(0);
    this.committing = this.commit(this.inCommit, this.reading)
      .catch((error: unknown) => void (this.failure = { error }))
      .then(() => {
        this.committing = undefined;
        this.inCommit = [];
        this.startCommit();
      });
    this.pendingBytes = 0;
  }

  private async commit(pieces: Piece<Place>[], reading: StreamReading): Promise<void> {
    const { engine, settings } = this.context;
    const { place } = pieces[pieces.length - 1];
    let { tally } = this;
    await appendToLog(engine, settings.dataset, {
      records: pieces.map(({ records }) => records),
      reading,
      isGenerated: settings.source === 'random',
      accept: (outcome) => {
        tally = this.tallyWith(pieces, outcome);
        return { [settings.id]: { place, options: this.options, reading, tally } satisfies Position<Place> };
      },
    });
    this.tally = tally;
  }

  private tallyWith(pieces: Piece<Place>[], { events, faults, latestFaults }: Outcome): StreamTally {
    const { tally } = this;
    const gaps = pieces.flatMap((piece) => piece.gaps ?? []);
    const unread = pieces.flatMap((piece) => piece.setAside ?? []);
    const described = latestFaults.slice(-KEPT_FAULTS).map((fault) => this.describe(pieces, fault));
    return {
      events: tally.events + events,
      setAside: tally.setAside + faults + unread.length,
      tombstones: pieces.reduce((sum, { tombstones = 0 }) => sum + tombstones, tally.tombstones),
      latestSetAside: [...tally.latestSetAside, ...unread, ...described].slice(-KEPT_FAULTS),
      gaps: [...tally.gaps, ...gaps].slice(-KEPT_GAPS),
      missed: gaps.reduce((sum, { from, to }) => sum + to - from + 1, tally.missed),
    };
  }

  private describe(pieces: Piece<Place>[], { index, reason }: Fault): SetAside {
    const redact = redactorFor(this.context.settings);
    let [at, inPiece] = [0, index];
    while (inPiece >= pieces[at].records.ends.length) inPiece -= pieces[at++].records.ends.length;
    const text = recordAt(pieces[at].records, inPiece).toString('utf8', 0, KEPT_TEXT_BYTES).trimEnd();
    return { where: pieces[at].where(inPiece), reason: redact(reason), text: redact(text) };
  }
}

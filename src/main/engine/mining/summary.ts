// A log's cases span segments, so its relations are counted over the whole dataset, in all and by day. The summary
// names the sequence number that it reaches, and is brought forward by recounting the cases of later events.
import { columnDimension, valueOf } from '../query/dimension';
import { between } from '../query/ordered-fields';
import { allOf, EVERYTHING, type Predicate } from '../query/predicate';
import { countEvents, scan } from '../query/scan';
import type { LogState } from '../query/record';
import type { Version } from '../query/version';
import { PageWriter } from '../store/paged-file';
import { eventTable, KEY } from '../store/schema';
import { damaged, type ByteSource } from '../store/storage';
import { eachCaseBlock } from './case-order';
import { countCases, countEvent } from './counting';
import { dayClock } from './day-clock';
import { defaultPerspective, type Analysis } from './perspective';
import { readStoredSummary } from './stored-summary';
import { COUNT, EVENTS, Tally, type TallyLayout } from './tally';

/** With the raw log off a summary cannot be rebuilt, so a change of layout needs a migration. */
const FORMAT = 1;
/** With more new events than this share, counting everything again is quicker. */
const MOST_PENDING = 1 / 8;

type Footer = Pick<LogState, 'generation' | 'nextSequence'> & {
  format: number;
  tally: TallyLayout;
  days: TallyLayout;
};
type Context = Omit<Analysis, 'predicate' | 'perspective'>;

/** Undefined unless the version has a summary that is whole and of its own generation. */
function readSummary<T>(version: Version, read: (footer: Footer, source: ByteSource) => T): T | undefined {
  const { log } = version.record;
  return readStoredSummary(version, (footer: Footer, source) =>
    log && footer.format === FORMAT && footer.generation === log.generation
      ? read(footer, source)
      : undefined,
  );
}

export function isSummaryBehind(version: Version): boolean {
  const { log } = version.record;
  return (
    !!log && !log.counted && readSummary(version, ({ nextSequence }) => nextSequence) !== log.nextSequence
  );
}

/** The part that a day chart reads. */
function eventsByDay({ types, pairs, daily }: Tally): Tally {
  const days = new Tally();
  for (let row = 0; row < daily.length; row++) {
    const pair = daily.seconds[row];
    if (pairs.firsts[pair] === EVENTS && daily.get(row, COUNT) > 0)
      countEvent(days, days.idOf(types[pairs.seconds[pair]]), daily.firsts[row], daily.get(row, COUNT));
  }
  return days;
}

/** Undefined unless the summary is of all the events. */
export function summaryDays(version: Version): Tally | undefined {
  return readSummary(version, ({ nextSequence, days }, source) =>
    nextSequence === version.record.log?.nextSequence ? new Tally().addStored(source, days) : undefined,
  );
}

export function pack(tally: Tally, { generation, nextSequence, counted }: LogState): Buffer {
  const writer = new PageWriter();
  return writer.finish({
    format: FORMAT,
    generation,
    nextSequence,
    tally: tally.write(writer),
    // With the raw log off it is written at every commit, and read whole.
    days: (counted ? new Tally() : eventsByDay(tally)).write(writer),
  } satisfies Footer);
}

/** The summary of a dataset whose raw log is off. */
export function primarySummary(version: Version): Tally {
  const tally = readSummary(version, (footer, source) => {
    // Only so that damage shows.
    new Tally().addStored(source, footer.days);
    return new Tally().addStored(source, footer.tally);
  });
  if (!tally)
    throw damaged(
      `The summary of "${version.record.name}"`,
      'it cannot be read, and there are no events to count again',
    );
  return tally;
}

async function countWhere(context: Context, predicate: Predicate): Promise<Tally> {
  const { schema, record } = context.version;
  const tally = new Tally();
  const clock = dayClock(record.zone);
  await eachCaseBlock({ ...context, predicate, perspective: defaultPerspective(schema) }, (block) =>
    countCases(block, tally, clock),
  );
  return tally;
}

/** The stored summary, with the cases of later events repaired. Undefined if counting afresh is the better way. */
export async function currentSummary(context: Context, withDays: boolean): Promise<Tally | undefined> {
  const { version } = context;
  const { schema, rows } = version;
  const stored = readSummary(version, ({ nextSequence, tally: { types, tables } }, source) => ({
    nextSequence,
    tally: new Tally().addStored(source, { types, tables: withDays ? tables : tables.slice(0, 1) }),
  }));
  if (!stored || typeof schema.cases === 'number') return undefined;

  const sequence = { table: eventTable(schema), column: KEY };
  const pending = { ...context, predicate: between(sequence, stored.nextSequence, Infinity) };
  const count = await countEvents(pending);
  if (count === 0) return stored.tally;
  if (count > rows[sequence.table] * MOST_PENDING) return undefined;

  const cases = columnDimension(schema.cases);
  const values: Buffer[] = [];
  await scan(pending, (segment, matches) => {
    const coded = cases(segment, matches);
    for (const code of new Set(coded.codes)) values.push(valueOf(coded, code) ?? Buffer.alloc(0));
  });
  const touched: Predicate = { op: 'oneOf', ref: schema.cases, values };
  const before = await countWhere(context, allOf(touched, between(sequence, 0, stored.nextSequence - 1)));
  return stored.tally.add(before, -1).add(await countWhere(context, touched));
}

export async function packSummary(context: Context): Promise<Buffer> {
  const { log } = context.version.record;
  if (!log) throw new Error('Only a log has a summary.');
  return pack((await currentSummary(context, true)) ?? (await countWhere(context, EVERYTHING)), log);
}

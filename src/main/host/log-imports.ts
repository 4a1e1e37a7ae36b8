import { WakelineError } from '../../shared/errors';
import type { ImportReport, Notice, Replies } from '../../shared/replies';
import type { Request } from '../../shared/requests';
import type { Engine } from '../engine/engine';
import { blankLog, LogWriter, type Incoming, type LogCommitted } from '../engine/log-writer';
import { Pace } from '../engine/query/pace';
import type { Version } from '../engine/query/version';
import type { Workshop } from '../engine/workshop';
import { countFolded, distinctValues, lookalikes } from '../kinds/log/folding';
import { CASE, logSchema } from '../kinds/log/schema';
import type { Input } from '../sources/files/inputs';
import type { JobControl } from './jobs';
import { uniteColumns, type StagedRows } from './log-staging';
import { bindSelection } from './selection';
import { stageLogFiles } from './stage-log-files';
import { rowCountsOf, summarise } from './summaries';
import type { Tasks } from './tasks';

/** Above this, looking for ids that are nearly alike would hold up the import. */
const MOST_EVENTS_TO_FOLD = 1_000_000;

export function importLog(
  engine: Engine,
  workshop: Workshop<Tasks>,
  inputs: Input[],
  request: Request<'import'>,
  control: JobControl,
): Promise<ImportReport> {
  const dataset = engine.datasetFor(request.dataset, 'log');
  const { ignore, onOverlap } = request;
  // Held from the start, since the events are numbered as they are parsed.
  return LogWriter.hold(dataset, workshop, control.signal, async (writer) => {
    const { record } = writer.version;
    const before = record.log ?? blankLog();
    if (before.counted && request.keepEvents)
      throw new WakelineError('BAD_REQUEST', `The raw log of "${record.name}" is off for good.`);
    const zone = request.zone ?? record.zone;
    const { files, staged, notices } = await stageLogFiles(
      workshop,
      inputs,
      { ...request, zone },
      before.nextSequence,
      control,
    );
    const segments = staged.flatMap((each) => each.segments);
    control.report('merging', 0);

    const log = {
      ...before,
      nextSequence: files[files.length - 1].sequences[1] + 1,
      ...uniteColumns([before, ...staged]),
    };
    const incoming: Incoming = {
      segments,
      files: files.map(({ name, sequences }) => ({ name, firstSequence: sequences[0] })),
      record: { ...record, zone: record.log ? record.zone : zone, log },
      onOverlap,
      switchesOff: request.keepEvents === false,
      ignore: ignore?.trim()
        ? async (version) =>
            (await bindSelection(engine, version, { query: ignore }, new Pace(control.signal))).predicate
        : undefined,
    };
    const committed = await writer.add(incoming);
    return {
      dataset: dataset.name,
      kind: 'log',
      files: files.length,
      added: { events: committed.added },
      total: rowCountsOf(dataset.version),
      notices: [...notices, ...noticesOf(committed, staged, onOverlap), ...nearlyAlike(dataset.version)],
      gaps: [],
      partial: false,
    };
  });
}

function nearlyAlike(version: Version): Notice[] {
  if (rowCountsOf(version).events > MOST_EVENTS_TO_FOLD) return [];
  const ids = distinctValues(version, CASE);
  return [
    ...offerFolding(ids.length, countFolded(ids)),
    ...tellLookalikes('case', lookalikes(ids)),
    ...tellLookalikes('activity', lookalikes(distinctValues(version, logSchema.type))),
  ];
}

function offerFolding(exact: number, folded: number): Notice[] {
  const offer = `Fold them (--fold-case) to take them as ${folded} cases.`;
  const message = `${exact - folded} of ${exact} case ids differ from another only in letter case. ${offer}`;
  return exact > folded ? [{ message, count: 1 }] : [];
}

function tellLookalikes(role: string, texts: string[]): Notice[] {
  return texts.slice(0, 1).map((text) => ({
    message: `The ${role} "${text.slice(0, 60)}" differs from another only in its spaces or in how its accents are encoded, and counts apart from it. To join them, undo the import and mend the file.`,
    count: texts.length,
  }));
}

function noticesOf(
  { ignored, repeats, late, doubtful }: LogCommitted,
  staged: StagedRows[],
  onOverlap: Request<'import'>['onOverlap'] = 'append',
): Notice[] {
  const outcome = { skip: 'were skipped', append: 'were added again', replace: 'took their place' }[
    onOverlap
  ];
  const told: [events: number, what: string][] = [
    [ignored, 'matched the query to ignore, and were left out'],
    [repeats, `repeat earlier ones, and ${outcome}`],
    [
      staged.reduce((sum, { backwards }) => sum + backwards, 0),
      'start after they end, and count as taking no time. Check that the start and time columns are not swapped',
    ],
    [onOverlap === 'skip' ? doubtful : 0, 'were not newer than the last of their case, and were skipped'],
    [
      late,
      'came after a later event of their case. With the raw log off they are counted, but are in no relation',
    ],
  ];
  return told
    .filter(([events]) => events > 0)
    .map(([events, what]) => ({ message: `${events} of the events ${what}.`, count: 1 }));
}

/** Returns what runs work as the log's writer. Throws at once for a chain. */
function writerOf(
  engine: Engine,
  name: string,
  signal: AbortSignal,
): <T>(work: (writer: LogWriter) => Promise<T>) => Promise<T> {
  const dataset = engine.dataset(name);
  if (!dataset.version.record.log)
    throw new WakelineError('BAD_REQUEST', `This is for event logs, and "${name}" is a chain.`);
  return (work) =>
    engine.inWorkshop('log', (workshop) => LogWriter.hold(dataset, workshop, signal, work), name);
}

export async function undo(
  engine: Engine,
  { dataset }: Request<'undo'>,
  signal: AbortSignal,
): Promise<Replies['undo']> {
  const counts = await writerOf(engine, dataset, signal)((writer) => writer.undo());
  return { dataset: summarise(engine, dataset), ...counts };
}

export async function configure(
  engine: Engine,
  { dataset, zone, keepEvents }: Request<'configure'>,
  signal: AbortSignal,
): Promise<Replies['configure']> {
  const write = keepEvents === false ? writerOf(engine, dataset, signal) : undefined;
  if (zone !== undefined) await engine.setZone(dataset, zone);
  await write?.((writer) => writer.switchOff());
  return { dataset: summarise(engine, dataset) };
}

import { WakelineError } from '../../../shared/errors';
import { placed } from '../files/chunk';
import { readChunks, type ChunkOptions, type ReadChunk } from '../files/chunks';
import type { Input } from '../files/inputs';
import { requireMapping, type LogOptions, type Mapping } from './mapping';
import type { Reading, TimeRole } from './parse-chunk';
import { timesOf, type Sample } from './sample';
import { checkCentury, describeContest, fittingFormats, type Fit } from './time-formats';

interface Trial {
  mapping: Mapping;
  role: TimeRole;
  formats: string[];
}

/** Runs `fitFormats` on each chunk, and gives what `onFit` returns in the order of the chunks. */
export type TrialRunner = (
  chunks: AsyncIterable<ReadChunk>,
  trial: Trial,
  onFit: (fit: Fit) => Fit,
) => Promise<Fit[]>;

/** Settles a file's columns and time formats, or asks. */
export async function planReading(
  input: Input,
  sample: Sample,
  request: LogOptions & { skipBadRows: boolean },
  options: ChunkOptions,
  runTrial: TrialRunner,
): Promise<Reading> {
  const { mapping, columns, sheet, sheets = [] } = sample;
  const hint = sheets.length > 1 ? ` This is the sheet "${sheet}" (--sheet) of: ${sheets.join(', ')}.` : '';
  requireMapping(input.name, columns, mapping, request, hint);

  const formats: Reading['formats'] = {};
  for (const role of ['time', 'start'] as const) {
    const values = timesOf(sample, mapping[role]);
    const found = fittingFormats(values, request.timeFormat);
    // One file does not write its starts day first and its ends month first.
    const isLikeTime = formats.time !== undefined && (values.length === 0 || found.includes(formats.time));
    if (isLikeTime) formats[role] = formats.time;
    else if (found.length < 2) formats[role] = found[0];
    else formats[role] = await settle(input, sample, { mapping, role, formats: found }, options, runTrial);
    if (!request.timeFormat) checkCentury(values, formats[role], input.name);
  }
  const { zone, activityPrefix, skipBadRows } = request;
  return { mapping, formats, zone, activityPrefix, skipBadRows };
}

/** Reads on in the column until one format is left. */
async function settle(
  input: Input,
  { format }: Sample,
  trial: Trial,
  options: ChunkOptions,
  runTrial: TrialRunner,
): Promise<string> {
  const misses = trial.formats.map(() => 0);
  async function* whileOpen(): AsyncGenerator<ReadChunk> {
    for await (const read of readChunks(input, options)) {
      if (misses.filter((count) => count === 0).length < 2) return;
      yield read;
    }
  }
  const fits = await runTrial(whileOpen(), trial, (fit) => {
    fit.misses.forEach((count, index) => (misses[index] += count));
    return fit;
  });
  const left = trial.formats.filter((_, index) => misses[index] === Math.min(...misses));
  const contested = fits.find((fit) => fit.contested)?.contested;
  if (left.length === 1 || !contested) return left[0];

  const { text, line } = contested;
  const message = describeContest(text, left, trial.mapping[trial.role]);
  const place = { name: input.name, format };
  throw new WakelineError(
    'AMBIGUOUS_TIME',
    placed(place, line, `${message} Choose the time format (--time-format).`),
    left,
  );
}

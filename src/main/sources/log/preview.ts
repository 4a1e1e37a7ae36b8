import { WakelineError } from '../../../shared/errors';
import type { LogPreview } from '../../../shared/log';
import type { Input } from '../files/inputs';
import type { LogOptions } from './mapping';
import { sampleFile, timesOf, type Scope } from './sample';
import { fittingFormats, readAs } from './time-formats';
import { Zone } from './zone';

const SHOWN_ROWS = 20;

export async function previewLog(input: Input, options: LogOptions, scope: Scope): Promise<LogPreview> {
  const sample = await sampleFile(input, options, scope).catch((error: unknown) => {
    // The form that shows the preview is where a sheet is chosen.
    if (!(error instanceof WakelineError && error.code === 'AMBIGUOUS_SHEET')) throw error;
    return sampleFile(input, { ...options, sheet: error.choices?.[0] }, scope);
  });
  const { mapping, rows, encoding, ...found } = sample;
  const times = timesOf(sample, mapping.time);
  const zone = new Zone(options.zone);
  const joined = (names: string[]): string | undefined => names.join('+') || undefined;
  const formats = fittingFormats(times, undefined);
  if (options.timeFormat && !formats.includes(options.timeFormat)) formats.unshift(options.timeFormat);
  return {
    kind: 'log',
    ...found,
    encoding: found.format === 'csv' ? encoding : undefined,
    rows: rows.slice(0, SHOWN_ROWS),
    mapping: {
      case: joined(mapping.case),
      activity: mapping.activity.length > 0 ? mapping.activity : undefined,
      time: joined(mapping.time),
      start: joined(mapping.start),
    },
    timeFormats: formats.flatMap((format) => {
      const example = times
        .slice(0, SHOWN_ROWS)
        .map((text) => readAs(format, text, zone))
        .find(Boolean);
      return example ? [{ format, example }] : [];
    }),
  };
}

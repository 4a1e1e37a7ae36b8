import type { Notice } from '../../../shared/replies';
import type { ReadChunk } from '../files/chunks';
import type { LogOptions } from './mapping';
import type { Reading } from './parse-chunk';
import { timesOf, type Sample } from './sample';
import { readAs } from './time-formats';
import { EPOCHS, EXCEL } from './time-reader';
import { Zone } from './zone';

/** Tells the user, once a file, what was assumed about it that may be wrong. */
export class Assumptions {
  private untold: Record<string, Notice> = {};
  private hasToldEncoding = false;

  constructor(
    private readonly name: string,
    sample: Sample,
    { formats: { time: format = '' }, mapping, zone }: Reading,
    options: LogOptions,
  ) {
    const { sheet, sheets = [] } = sample;
    if (sheets.length > 1 && !options.sheet) {
      this.add('sheet', `only the sheet "${sheet}" was read (--sheet), of: ${sheets.join(', ')}.`);
    }
    const [first] = timesOf(sample, mapping.time);
    const time = first && format && readAs(format, first, new Zone(zone));
    const fix = 'If that is wrong, choose another column (--time) or format (--time-format).';
    if (!options.timeFormat && time && /\byy\b/.test(format)) {
      this.add(
        'short years',
        `the years have two digits, and the times were read as ${format}: ${first} is ${time}. ${fix}`,
      );
    }
    if (!options.timeFormat && (format === EXCEL || EPOCHS.has(format))) {
      // Small numbers may as well be years, steps or the seconds of a simulation.
      if (time && (format === EXCEL || time.startsWith('1970'))) {
        this.add('numbers', `the times are numbers, and were read as ${format}: ${first} is ${time}. ${fix}`);
      }
    }
  }

  /** Those that are new with this chunk, by cause. */
  upTo({ text }: ReadChunk): Record<string, Notice> {
    if (text?.word !== undefined && !this.hasToldEncoding) {
      this.hasToldEncoding = true;
      const fix = `If "${text.word}" looks wrong, give the encoding (--encoding).`;
      this.add('encoding', `is not UTF-8, and was read as ${text.encoding}. ${fix}`);
    }
    const { untold } = this;
    this.untold = {};
    return untold;
  }

  private add(cause: string, message: string): void {
    this.untold[cause] = { message: `${this.name}: ${message}`, count: 1 };
  }
}

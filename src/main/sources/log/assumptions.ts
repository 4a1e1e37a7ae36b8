import type { Notice } from '../../../shared/replies';
import type { ReadChunk } from '../files/chunks';
import type { LogOptions } from './mapping';
import type { Sample } from './sample';

/** Tells the user, once a file, what was chosen for it. */
export class Assumptions {
  private untold: Record<string, Notice> = {};
  private hasToldEncoding = false;

  constructor(
    private readonly name: string,
    { sheet, sheets = [] }: Sample,
    options: LogOptions,
  ) {
    if (sheets.length > 1 && !options.sheet) {
      this.add('sheet', `only the sheet "${sheet}" was read (--sheet), of: ${sheets.join(', ')}.`);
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

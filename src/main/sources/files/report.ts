import type { Notice } from '../../../shared/replies';
import { errorAt, placed, type Place } from './chunk';

/** The cause of the notice about skipped rows. */
export const BAD_ROW = 'bad row';

/** Thrown while a row is read, and caught where the row began. */
export class BadRow extends Error {}

/** What went wrong in one chunk. */
export class Report {
  readonly notices: Record<string, Notice> = {};
  badRows = 0;

  constructor(
    readonly place: Place,
    readonly skipsBadRows: boolean,
  ) {}

  /** `describe` is asked only for the first case of each cause. */
  note(cause: string, line: number, describe: () => string): void {
    this.notices[cause] ??= { message: placed(this.place, line, describe()), count: 0 };
    this.notices[cause].count++;
  }

  /** Ends the import, unless bad rows are to be skipped. */
  reject(message: string, line: number): void {
    if (!this.skipsBadRows) throw errorAt('BAD_ROW', this.place, line, message);
    this.badRows++;
    this.note(BAD_ROW, line, () => `skipped a bad row: ${message}`);
  }
}

import { sizeOf, type Range } from '../../../shared/ranges';
import { eventTable } from '../store/schema';
import type { Segment } from '../store/segment';

/** From this share of a segment's events on, reading it whole costs little more than picking its pages. */
const BROAD_SHARE = 1 / 4;

/** The event rows of a segment that may match. If `exact`, all of them do. */
export interface Candidates {
  rows: Range[];
  exact: boolean;
}

/** Narrows a segment down by the catalog and the indexes, without reading its events. */
export interface Plan {
  (segment: Segment): Candidates;
  /** Set where the key index has named all segments that can match. */
  keyed?: ReadonlySet<Segment>;
}

export const NONE: Candidates = { rows: [], exact: true };

export function all(segment: Segment, exact: boolean): Candidates {
  return { rows: segment.visibleRows(eventTable(segment.schema)), exact };
}

export const scanAll: Plan = (segment) => all(segment, false);

export function isBroad({ schema, entry }: Segment, rows: Range[]): boolean {
  return sizeOf(rows) >= entry.storedRows[eventTable(schema)] * BROAD_SHARE;
}

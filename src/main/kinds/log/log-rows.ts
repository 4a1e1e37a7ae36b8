import type { BytesColumn, Coded } from '../../engine/store/batch';

/**
 * Attributes are stored as text, and typed by what all their values look like. So a source writes numbers as
 * JSON does, booleans as `true` and `false`, and dates that its format knows as such in ISO with an offset.
 */
export interface AttributeColumn extends Coded {
  /** The file itself says that these are strings, whatever they look like. */
  isText?: boolean;
  /** The file may be from where 1.234 is over a thousand, as CSV that avoids commas often is. */
  doubtsPoint?: boolean;
}

/** Events as a source gives them, in input order. Every row has a case, an activity and a time. A column's values are distinct. */
export interface LogRows {
  length: number;
  /** Whole seconds since 1970, rounded down, and the nanoseconds after them. */
  seconds: Float64Array;
  nanos: Uint32Array;
  /** In seconds with a fraction, and NaN where a row has none. */
  starts?: Float64Array;
  cases: Coded;
  activities: Coded;
  attributes: Map<string, AttributeColumn>;
}

export function textsOf({ offsets, data, valid }: BytesColumn): string[] {
  return Array.from(valid, (_, at) => data.toString('utf8', offsets[at], offsets[at + 1]));
}

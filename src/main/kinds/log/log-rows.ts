/** Each distinct text once, and for each row its position + 1, or 0 if the row has none. */
export interface TextColumn {
  codes: Uint32Array;
  values: string[];
}

/**
 * Attributes are stored as text, and typed by what all their values look like. So a source writes numbers as
 * JSON does, booleans as `true` and `false`, and dates that its format knows as such in ISO with an offset.
 */
export interface AttributeColumn extends TextColumn {
  /** The file itself says that these are strings, whatever they look like. */
  isText?: boolean;
  /** The file may be from where 1.234 is over a thousand, as CSV that avoids commas often is. */
  doubtsPoint?: boolean;
}

/** Events as a source gives them, in input order. Every row has a case, an activity and a time. */
export interface LogRows {
  length: number;
  /** Whole seconds since 1970, rounded down, and the nanoseconds after them. */
  seconds: Float64Array;
  nanos: Uint32Array;
  /** In seconds with a fraction, and NaN where a row has none. */
  starts?: Float64Array;
  cases: TextColumn;
  activities: TextColumn;
  attributes: Map<string, AttributeColumn>;
}

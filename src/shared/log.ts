export type AttributeType = 'text' | 'number' | 'boolean' | 'time';

/** How to read a column of values such as 1,234. With `neither` it is text. */
export const DECIMAL_MARKS = ['point', 'comma', 'neither'] as const;

/** What an import may do with the events that are stored already. */
export const OVERLAP_CHOICES = ['skip', 'append', 'replace'] as const;
export type DecimalMark = (typeof DECIMAL_MARKS)[number];

/** A column of a log other than its case, activity and time. */
export interface Attribute {
  name: string;
  type: AttributeType;
  /** Its name in a query: `attr.NAME` where a built-in field has the name. */
  field: string;
}

export interface LogEvent {
  /** A ULID. */
  id: string;
  /** ISO UTC, with as many digits after the second as it needs: 3, 6 or 9. */
  time: string;
  /** When the activity began, if the import named a start column. */
  start?: string;
  type: string;
  label: string;
  case: string;
  /** Only those that the event has. A time is ISO UTC. */
  attributes: Record<string, string | number | boolean>;
}

export interface LogPreview {
  kind: 'log';
  format: 'csv' | 'xes' | 'xlsx' | 'json' | 'parquet' | 'arrow';
  /** Of a CSV file, as found or given. */
  encoding?: string;
  /** Of a workbook: all of its sheets, and the one that is shown. */
  sheets?: string[];
  sheet?: string;
  columns: string[];
  /** The first rows as text, in the order of `columns`. */
  rows: string[][];
  /** As given, or else as found by name. What is absent, the user must choose. */
  mapping: { case?: string; activity?: string[]; time?: string; start?: string };
  /** The formats that fit the start of the time column, each with the first row's time as it reads it (ISO UTC). */
  timeFormats: { format: string; example: string }[];
}

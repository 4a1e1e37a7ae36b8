import type { View } from '../../kinds/kind';
import type { Frame } from './frame';
import type { Texts } from './texts';
import type { Vector } from './vector';

/** `time` is held to the microsecond, which every reader of Parquet takes. */
export type ColumnType = 'text' | 'integer' | 'number' | 'boolean' | 'time' | 'nanosecond time';

export interface Column {
  name: string;
  type: ColumnType;
  /** Its text may be an integer too wide for a number. */
  hasIntegers?: true;
  /** Its text is items with a space between them. */
  isList?: true;
  read(frame: Frame): Vector;
}

/** Events as flat rows. */
export interface Table {
  /** Those that every dataset of the kind has, under the names that its importer reads. */
  fixed: Column[];
  /** A log's own columns, under their own names, or decoded arguments. */
  attributes: Column[];
  /** An EVM event's decoded arguments, as one JSON object. */
  args?(frame: Frame): Texts;
}

export function textColumn(name: string, read: (frame: Frame) => Texts, isPlain = false): Column {
  return { name, type: 'text', read: (frame) => ({ kind: 'text', isPlain, ...read(frame) }) };
}

/** For a perspective that chooses its own cases. */
export function chosenCases(perspective: View): Column | undefined {
  const { cases, caseKey } = perspective;
  if (!caseKey || typeof cases === 'number') return undefined;
  return textColumn('case', (frame) =>
    frame.name(frame.along(cases), (value) => value && perspective.nameCase(value)),
  );
}

export function activityColumn(
  { activities, nameType }: View,
  choose: (named: { type: string; label: string }) => string,
): Column {
  return textColumn('activity', (frame) =>
    frame.name(frame.along(activities), (value) => choose(nameType(value?.toString('hex') ?? ''))),
  );
}

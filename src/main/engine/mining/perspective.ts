import { columnDimension, type Dimension } from '../query/dimension';
import type { Query } from '../query/scan';
import type { Schema } from '../store/schema';
import type { Settings } from '../store/settings';
import type { Storage } from '../store/storage';

/** What counts as an event's case and its activity. */
export interface Perspective {
  /** A dimension, or the table whose rows are the cases. */
  cases: Dimension | number;
  activities: Dimension;
  /** These name the choices, and are empty for the schema's own, which are what counters count. */
  caseKey: string;
  activityKey: string;
}

/** A query with all that mining it needs. */
export interface Analysis extends Query {
  perspective: Perspective;
  storage: Storage;
  settings: Settings;
}

export function defaultPerspective({ cases, type }: Schema): Perspective {
  return {
    cases: typeof cases === 'number' ? cases : columnDimension(cases),
    activities: columnDimension(type),
    caseKey: '',
    activityKey: '',
  };
}

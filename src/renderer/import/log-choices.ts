import type { LogPreview } from '../../shared/log';
import type { ImportOptions } from './use-import-job';

/** What the user has set in the mapping form. An empty text means none. */
export type LogChoices = LogPreview['mapping'] &
  Pick<
    ImportOptions,
    | 'timeFormat'
    | 'decimal'
    | 'zone'
    | 'encoding'
    | 'sheet'
    | 'activityPrefix'
    | 'ignore'
    | 'skipBadRows'
    | 'keepEvents'
  >;

export interface ChoicesProps {
  preview: LogPreview;
  /** With the preview's mapping filled in. */
  choices: LogChoices;
  onChange: (changed: LogChoices) => void;
}

export function withoutBlanks<T extends LogChoices>(choices: T): T {
  return Object.fromEntries(Object.entries(choices).filter(([, value]) => value !== '')) as T;
}

/** For when the columns have changed, and with them what was chosen among them. */
export const NO_COLUMNS: LogChoices = {
  case: undefined,
  activity: undefined,
  time: undefined,
  start: undefined,
  timeFormat: undefined,
};

export function withMapping(choices: LogChoices, { mapping }: LogPreview): LogChoices {
  return {
    ...choices,
    case: choices.case ?? mapping.case,
    activity: choices.activity ?? mapping.activity,
    time: choices.time ?? mapping.time,
    start: choices.start ?? mapping.start,
  };
}

import type { LogRows } from '../../kinds/log/log-rows';
import { Columns } from '../log/columns';
import { OWN_START, ROLES } from '../log/mapping';
import { RowsBuilder, type Reading } from '../log/parse-chunk';
import { readRecords, type Spelling } from './read-records';
import type { Records } from './records';

export const KEPT_FAULTS = 20;
export const STREAM = { name: 'The stream', line: 1 };

/** All that is settled about a stream before its first event is stored. */
export type StreamReading = Omit<Reading, 'skipBadRows'> &
  Spelling & {
    /** Reading ends at the first fault. */
    isAllOrNone?: boolean;
  };

export interface Fault {
  /** Of the record. */
  index: number;
  reason: string;
}

export interface Outcome {
  events: number;
  faults: number;
  firstFault?: Fault;
  latestFaults: Fault[];
}

/** `known` are the attributes that the log has. */
export function parseRecords(
  records: Records,
  reading: StreamReading,
  known: string[],
): { rows: LogRows; outcome: Outcome } {
  const { mapping, csv } = reading;
  const mapped = [...ROLES.flatMap((role) => mapping[role]), OWN_START];
  const columns = new Columns(STREAM, new Set([...known, ...mapped]));
  const outcome: Outcome = { events: 0, faults: 0, latestFaults: [] };
  const builder = new RowsBuilder(
    columns,
    reading,
    {
      place: STREAM,
      reject(reason, index) {
        if (!csv) columns.dropNewColumns();
        outcome.faults++;
        outcome.firstFault ??= { index, reason };
        if (outcome.latestFaults.push({ index, reason }) > KEPT_FAULTS) outcome.latestFaults.shift();
      },
    },
    csv !== undefined,
  );
  // The builder holds on to these, so they must not go with a row that is dropped.
  if (!csv) for (const name of mapped) columns.indexOf(name);
  readRecords(
    records,
    reading,
    mapping.activity,
    columns,
    builder,
    () => reading.isAllOrNone === true && outcome.faults > 0,
  );
  const rows = builder.finish(!csv, csv?.separator);
  return { rows, outcome: { ...outcome, events: rows.length } };
}

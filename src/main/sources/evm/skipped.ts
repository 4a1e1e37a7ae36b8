import type { WakelineError } from '../../../shared/errors';
import { errorAt, type Place } from '../files/chunk';

/** A record that is not raw chain data, and the names of its fields. */
export interface Skipped {
  kind: 'decoded' | 'foreign';
  line: number;
  names: readonly string[];
}

const SHOWN_NAMES = 8;
const EXPORT_RAW_LOGS = 'Export the raw logs table, which has topics and data, and import that.';

export function skippedMessage(kind: Skipped['kind'], names: readonly string[]): string {
  return kind === 'decoded'
    ? `skipped a decoded row, which is not a raw log${fieldList(names)}. ${EXPORT_RAW_LOGS}`
    : `skipped a record that is not a block, transaction, receipt or log${fieldList(names)}.`;
}

/** For a file that has only such records. */
export function notRawData(place: Place, { kind, line, names }: Skipped): WakelineError {
  if (kind === 'decoded') {
    return errorAt('DECODED_ROWS', place, line, `holds decoded rows, not raw logs. ${EXPORT_RAW_LOGS}`);
  }
  const cause = `holds no blocks, transactions, receipts or logs${fieldList(names)}.`;
  const fix = 'These are known by field names such as block_number, transaction_index, log_index and topics.';
  return errorAt('BAD_FILE', place, line, `${cause} ${fix}`);
}

function fieldList(names: readonly string[]): string {
  const shown = names.slice(0, SHOWN_NAMES).map((name) => name.replace(/\p{C}/gu, '').slice(0, 30));
  return names.length === 0 ? '' : ` (fields: ${shown.join(', ')}${names.length > SHOWN_NAMES ? ', …' : ''})`;
}

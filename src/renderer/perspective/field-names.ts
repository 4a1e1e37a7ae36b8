import type { DatasetSummary } from '../../shared/replies';
import type { Option } from '../ui/Select';

const LOG_NAMES = new Map(
  Object.entries({ case: 'Case id', type: 'Activity', activity: 'Activity', time: 'Time', id: 'Event id' }),
);
const CHAIN_NAMES = new Map(
  Object.entries({
    type: 'Event',
    address: 'Contract',
    time: 'Time',
    block: 'Block',
    tx: 'Transaction',
    'tx.from': 'Sender',
    'tx.to': 'Recipient',
    'type+address': 'Event and contract',
    case: 'Case',
    activity: 'Activity',
  }),
);
const CASE_NAMES = new Map(
  Object.entries({
    'case.duration': 'Case duration',
    'case.events': 'Events in the case',
    'case.start': 'Case start',
    'case.end': 'Case end',
    'case.within': 'Case contained in',
    'case.during': 'Case intersecting',
  }),
);

export function fieldName({ kind }: DatasetSummary, field: string): string {
  return (
    (kind === 'log' ? LOG_NAMES : CHAIN_NAMES).get(field) ??
    CASE_NAMES.get(field) ??
    field.replace(kind === 'log' ? /^attr\./ : /^arg\./, '')
  );
}

export function fieldOptions(dataset: DatasetSummary, fields: string[]): Option[] {
  return fields.map((field) => [
    field,
    fieldName(dataset, field) + (dataset.kind !== 'log' && field.startsWith('arg.') ? ' (argument)' : ''),
  ]);
}

import type { DatasetSummary } from '../../shared/replies';
import type { Option } from '../ui/Select';

const NAMES: Record<DatasetSummary['kind'], Map<string, string>> = {
  log: new Map([
    ['case', 'Case id'],
    ['type', 'Activity'],
  ]),
  evm: new Map([
    ['tx', 'Transaction'],
    ['address', 'Contract'],
    ['tx.from', 'Sender'],
    ['tx.to', 'Recipient'],
    ['type', 'Event'],
    ['type+address', 'Event and contract'],
  ]),
};

export function fieldName({ kind }: DatasetSummary, field: string): string {
  return NAMES[kind].get(field) ?? field;
}

export function fieldOptions(dataset: DatasetSummary, fields: string[]): Option[] {
  return fields.map((field) => [field, fieldName(dataset, field)]);
}

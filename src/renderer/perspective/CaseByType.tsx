import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import type { DatasetSummary } from '../../shared/replies';
import { useSelected } from '../api/use-reply';
import { nodeLabels } from '../graph/node-labels';
import { IconButton } from '../ui/IconButton';
import { Select, type Option } from '../ui/Select';
import { fieldOptions } from './field-names';

/** Where an event most often names its subject. */
const LIKELY_FIELDS = ['topic1', 'key1'];

interface Props {
  dataset: DatasetSummary;
  fields?: Record<string, string>;
  onChange: (fields: Record<string, string> | undefined) => void;
}

export function CaseByType({ dataset, fields = {}, onChange }: Props): ReactNode {
  const nodes = useSelected('dfg', { dataset, query: '', perspective: {} }).data?.nodes ?? [];
  const labelOf = nodeLabels(nodes);
  const entries = Object.entries(fields);
  const others = nodes
    .filter(({ type }) => !(type in fields))
    .map(({ type }): Option => [type, labelOf(type)]);

  return (
    <div className="wide case-by-type">
      {entries.map(([type, field], index) => (
        <div key={type} className="row">
          <Select
            inline
            label={labelOf(type)}
            value={field}
            options={fieldOptions(dataset, dataset.caseFields)}
            onChange={(next) => onChange({ ...fields, [type]: next })}
          />
          <IconButton
            icon={X}
            label={`Remove ${labelOf(type)}`}
            onClick={() =>
              onChange(entries.length > 1 ? Object.fromEntries(entries.toSpliced(index, 1)) : undefined)
            }
          />
        </div>
      ))}
      <Select
        label="Give an event type its own case"
        value=""
        options={others}
        onChange={(type) =>
          onChange({ ...fields, [type]: LIKELY_FIELDS.find((field) => dataset.caseFields.includes(field))! })
        }
      />
    </div>
  );
}

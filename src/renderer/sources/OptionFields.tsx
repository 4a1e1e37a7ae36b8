import type { ReactNode } from 'react';
import { Input } from '../ui/Input';
import { Select } from '../ui/Select';
import type { Entries, OptionField } from './source-forms';

interface Props {
  fields: OptionField[];
  entries: Entries;
  onChange: (entries: Entries) => void;
}

export function OptionFields({ fields, entries, onChange }: Props): ReactNode {
  return fields.map(({ name, choices, isWide, label, ...input }) => {
    const common = {
      label,
      value: entries[name] ?? '',
      onChange: (value: string) => onChange({ ...entries, [name]: value }),
    };
    return (
      <div key={name} className={isWide ? 'wide' : undefined}>
        {choices ? (
          <Select {...common} options={[['', 'Default'], ...choices]} />
        ) : (
          <Input {...common} {...input} min={input.type === 'number' ? 0 : undefined} />
        )}
      </div>
    );
  });
}

import { useId, useState, type ReactNode } from 'react';
import type { Selection } from '../dataset/selection';
import { spellDay } from '../time';
import { Completing } from '../ui/Completing';
import { useAddressLabels } from '../values/DatasetScope';
import type { FieldChoice } from './use-fields';
import { useValues } from './use-values';

const PLACEHOLDERS: Partial<Record<FieldChoice['holds'], string>> = {
  address: 'An address, or its label',
  duration: 'Such as 90s, 15m, 2h or 3d',
};

interface Props {
  selection: Selection;
  label: string;
  choice: FieldChoice;
  value: string;
  onChange: (value: string) => void;
}

export function ValueInput({ selection, label, choice, value, onChange }: Props): ReactNode {
  const id = useId();
  const suggestions = useValues(selection, choice, value);
  const addressLabel = useAddressLabels().get(value.trim().toLowerCase());
  // A date picker cannot hold a month or a time of day.
  const [isDay] = useState(choice.holds === 'time' && (value === '' || spellDay(value) !== undefined));
  return (
    <div className="labelled">
      <span className="row">
        <label htmlFor={id}>{label}</label>
        <small>{isDay ? spellDay(value) : addressLabel?.name}</small>
      </span>
      {isDay ? (
        <input id={id} type="date" required value={value} onChange={({ target }) => onChange(target.value)} />
      ) : (
        <Completing
          id={id}
          required
          placeholder={PLACEHOLDERS[choice.holds]}
          value={value}
          suggestions={suggestions.some((one) => one.value === value) ? [] : suggestions}
          onChange={onChange}
          onPick={(picked) => onChange(picked.value)}
        />
      )}
    </div>
  );
}

import { useId, type ComponentProps, type ReactNode } from 'react';

export type Option = string | [value: string, text: string];

interface Props extends Omit<ComponentProps<'select'>, 'onChange'> {
  label: string;
  /** The label stands beside the list, not above it. */
  inline?: boolean;
  value: string;
  options: Option[];
  onChange: (value: string) => void;
}

export function Select({ label, inline, options, onChange, ...select }: Props): ReactNode {
  const id = useId();
  const pairs = options.map((option) => (typeof option === 'string' ? [option, option] : option));
  // Otherwise the browser would show the first option, as if that were chosen.
  if (!pairs.some(([value]) => value === select.value))
    pairs.unshift([select.value, select.value || 'Choose…']);
  return (
    <div className={inline ? 'row inline-select' : 'labelled'}>
      <label htmlFor={id}>{label}</label>
      <select id={id} {...select} onChange={({ target }) => onChange(target.value)}>
        {pairs.map(([value, text]) => (
          <option key={value} value={value}>
            {text}
          </option>
        ))}
      </select>
    </div>
  );
}

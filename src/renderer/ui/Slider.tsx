import type { ReactNode } from 'react';

interface Props {
  label: string;
  min: number;
  max: number;
  value: number;
  onChange: (value: number) => void;
}

export function Slider({ label, onChange, ...range }: Props): ReactNode {
  return (
    <label className="row slider">
      {label}
      <input
        type="range"
        {...range}
        disabled={range.min >= range.max}
        onChange={({ target }) => onChange(target.valueAsNumber)}
      />
      <span aria-hidden>{range.value}</span>
    </label>
  );
}

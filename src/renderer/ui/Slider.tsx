import type { ReactNode } from 'react';

interface Props {
  label: string;
  min: number;
  max: number;
  value: number;
  unit?: string;
  onChange: (value: number) => void;
}

export function Slider({ label, unit, onChange, ...range }: Props): ReactNode {
  return (
    <label className="row slider">
      {label}
      <input
        type="range"
        {...range}
        disabled={range.min >= range.max}
        onChange={({ target }) => onChange(target.valueAsNumber)}
      />
      <span aria-hidden>
        {range.value}
        {unit}
      </span>
    </label>
  );
}

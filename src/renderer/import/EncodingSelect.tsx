import type { ReactNode } from 'react';
import { LEGACY_ENCODINGS } from '../../shared/encodings';
import { Select } from '../ui/Select';
import type { ChoicesProps } from './log-choices';

const ENCODINGS = ['utf-8', 'utf-16le', 'utf-16be', ...Object.values(LEGACY_ENCODINGS)];

export function EncodingSelect({
  value,
  onChange,
}: { value: string } & Pick<ChoicesProps, 'onChange'>): ReactNode {
  return (
    <Select
      label="Encoding"
      options={value ? ENCODINGS : [['', 'Choose…'], ...ENCODINGS]}
      value={value}
      onChange={(encoding) => onChange({ encoding })}
    />
  );
}

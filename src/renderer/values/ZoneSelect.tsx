import type { ReactNode } from 'react';
import { Select } from '../ui/Select';

interface Props {
  label: string;
  value: string;
  disabled?: boolean;
  onChange: (zone: string) => void;
}

export function ZoneSelect(props: Props): ReactNode {
  const own = Intl.DateTimeFormat().resolvedOptions().timeZone;
  const zones = new Set(['UTC', own, ...Intl.supportedValuesOf('timeZone')]);
  return <Select {...props} options={[...zones]} />;
}

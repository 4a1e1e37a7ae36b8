import { useId, type ReactNode } from 'react';
import type { DatasetSummary } from '../../shared/replies';
import { Input } from '../ui/Input';

interface Props {
  name: string;
  datasets: DatasetSummary[];
  onChange: (name: string) => void;
}

export function DatasetNameField({ name, datasets, onChange }: Props): ReactNode {
  const namesId = useId();
  return (
    <div>
      <Input
        label="Dataset name"
        required
        pattern="[\w\-]{1,48}"
        title="Up to 48 letters, digits, _ or -"
        list={datasets.length ? namesId : undefined}
        value={name}
        onChange={onChange}
      />
      <small>
        {datasets.some((dataset) => dataset.name === name)
          ? 'The files are merged into this dataset.'
          : 'A new dataset. Name an existing one to add to it.'}
      </small>
      <datalist id={namesId}>
        {datasets.map((dataset) => !dataset.generated && <option key={dataset.name} value={dataset.name} />)}
      </datalist>
    </div>
  );
}

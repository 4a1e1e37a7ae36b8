import { Tag } from 'lucide-react';
import type { ReactNode } from 'react';
import type { DatasetSummary } from '../../shared/replies';
import { useAnnotations } from './AnnotationsProvider';
import { useLabels } from './use-labels';

export function LabelButton({ dataset, address }: { dataset: DatasetSummary; address: string }): ReactNode {
  const { openLabels } = useAnnotations();
  const hasLabel = useLabels(dataset).has(address);
  return (
    <button className="button" onClick={() => openLabels(address)}>
      <Tag /> {hasLabel ? 'Edit label' : 'Add label'}
    </button>
  );
}

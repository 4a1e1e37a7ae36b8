import { Braces, Tags } from 'lucide-react';
import type { ReactNode } from 'react';
import type { DatasetSummary } from '../../shared/replies';
import { IconButton } from '../ui/IconButton';
import { useAnnotations } from './AnnotationsProvider';

export function AnnotationButtons({ dataset }: { dataset: DatasetSummary }): ReactNode {
  const { openAbis, openLabels } = useAnnotations();
  return (
    <>
      {dataset.kind === 'evm' && <IconButton icon={Braces} label="ABIs" onClick={openAbis} />}
      {dataset.kind !== 'log' && <IconButton icon={Tags} label="Labels" onClick={() => openLabels()} />}
    </>
  );
}

import type { ReactNode } from 'react';
import { blockUrl, datasetUrl, useRoute } from '../routes';
import { Empty } from '../ui/State';
import type { Selection } from './selection';

interface Props extends Selection {
  partial: boolean;
}

export function NoEvents({ dataset, query, perspective, partial }: Props): ReactNode {
  const { tab } = useRoute();
  if (dataset.events > 0) {
    return (
      <Empty title="No stored event matches">
        {partial && 'The missing blocks may hold some. '}
        <a href={datasetUrl(dataset.name, tab, '', query ? perspective : {})}>Show all events</a>
      </Empty>
    );
  }
  return (
    <Empty title="This dataset holds no events">
      Import {dataset.kind === 'log' ? 'an event log' : 'receipts or logs'} to add them.{' '}
      {dataset.lastBlock !== null && (
        <a href={blockUrl(dataset.name, dataset.lastBlock)}>Open the newest block</a>
      )}
    </Empty>
  );
}

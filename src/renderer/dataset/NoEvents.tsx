import type { ReactNode } from 'react';
import { blockUrl, datasetUrl } from '../routes';
import { Empty } from '../ui/State';
import type { Selection } from './selection';

export function NoEvents({ dataset, partial }: Pick<Selection, 'dataset'> & { partial: boolean }): ReactNode {
  if (dataset.events > 0) {
    return (
      <Empty title="No stored event matches">
        {partial && 'The missing blocks may hold some. '}
        <a href={datasetUrl(dataset.name)}>Show all events</a>
      </Empty>
    );
  }
  return (
    <Empty title="This dataset holds no events">
      Import receipts or logs to add them.{' '}
      {dataset.lastBlock !== null && (
        <a href={blockUrl(dataset.name, dataset.lastBlock)}>Open the newest block</a>
      )}
    </Empty>
  );
}

import type { ReactNode } from 'react';
import type { DatasetSummary } from '../../shared/replies';
import { BlockPage } from '../block/BlockPage';
import { DatasetPage } from '../dataset/DatasetPage';
import { DatasetsPage } from '../datasets/DatasetsPage';
import { DATASET_TABS, HOME_URL, useRoute, wholeNumberIn } from '../routes';
import { Empty } from '../ui/State';
import { WelcomePage } from '../welcome/WelcomePage';

export function Views({ datasets }: { datasets: DatasetSummary[] }): ReactNode {
  const route = useRoute();
  if (datasets.length === 0) return <WelcomePage />;
  if (!route.dataset) return <DatasetsPage datasets={datasets} />;

  const dataset = datasets.find(({ name }) => name === route.dataset);
  if (!dataset) return <Missing title={`There is no dataset named “${route.dataset}”`} />;

  const tab = DATASET_TABS.find((name) => name === (route.view ?? 'events'));
  if (tab) return <DatasetPage key={dataset.name} dataset={dataset} tab={tab} />;

  const number = route.view === 'block' ? wholeNumberIn(route.id) : undefined;
  if (number !== undefined) return <BlockPage key={dataset.name} dataset={dataset} number={number} />;
  return <Missing title="There is no such page" />;
}

function Missing({ title }: { title: string }): ReactNode {
  return (
    <Empty title={title}>
      <a href={HOME_URL}>See all datasets</a>
    </Empty>
  );
}

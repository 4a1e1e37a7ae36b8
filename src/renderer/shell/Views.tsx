import type { ReactNode } from 'react';
import type { DatasetSummary } from '../../shared/replies';
import { BlockPage } from '../block/BlockPage';
import { CasePage } from '../cases/CasePage';
import { DatasetPage } from '../dataset/DatasetPage';
import { DatasetsPage } from '../datasets/DatasetsPage';
import { HOME_URL, useRoute, wholeNumberIn } from '../routes';
import { Empty } from '../ui/State';
import { ZoneContext } from '../values/Timestamp';
import { WelcomePage } from '../welcome/WelcomePage';

export function Views({ datasets }: { datasets: DatasetSummary[] }): ReactNode {
  const route = useRoute();
  if (datasets.length === 0) return <WelcomePage />;
  if (!route.dataset) return <DatasetsPage datasets={datasets} />;

  const dataset = datasets.find(({ name }) => name === route.dataset);
  if (!dataset) return <Missing title={`There is no dataset named “${route.dataset}”`} />;

  return (
    <ZoneContext key={dataset.name} value={dataset.zone}>
      <PageOf dataset={dataset} />
    </ZoneContext>
  );
}

function PageOf({ dataset }: { dataset: DatasetSummary }): ReactNode {
  const route = useRoute();
  const firstTab = dataset.kind === 'log' ? 'graph' : 'events';
  const tab = route.view ? route.tab : firstTab;
  if (tab) return <DatasetPage dataset={dataset} tab={tab} />;

  const caseId = route.view === 'case' ? route.params.get('id') : null;
  if (caseId !== null) return <CasePage key={caseId} dataset={dataset} id={caseId} />;

  const number = route.view === 'block' && dataset.kind === 'evm' ? wholeNumberIn(route.id) : undefined;
  if (number !== undefined) return <BlockPage dataset={dataset} number={number} />;
  return <Missing title="There is no such page" />;
}

function Missing({ title }: { title: string }): ReactNode {
  return (
    <Empty title={title}>
      <a href={HOME_URL}>See all datasets</a>
    </Empty>
  );
}

import type { ReactNode } from 'react';
import type { DatasetSummary } from '../../shared/replies';
import { CasePage } from '../cases/CasePage';
import { DatasetPage } from '../dataset/DatasetPage';
import { DatasetsPage } from '../datasets/DatasetsPage';
import { AddressPage } from '../pages/AddressPage';
import { BlockPage } from '../pages/BlockPage';
import { EventPage } from '../pages/EventPage';
import { TransactionPage } from '../pages/TransactionPage';
import { HOME_URL, useRoute, wholeNumberIn } from '../routes';
import { Empty } from '../ui/State';
import { DatasetScope } from '../values/DatasetScope';
import { WelcomePage } from '../welcome/WelcomePage';
import { useStaleRestoration } from './last-view';

export function Views({ datasets }: { datasets: DatasetSummary[] }): ReactNode {
  const route = useRoute();
  if (useStaleRestoration(datasets)) return null;
  if (datasets.length === 0) return <WelcomePage />;
  if (!route.dataset) return <DatasetsPage datasets={datasets} />;

  const dataset = datasets.find(({ name }) => name === route.dataset);
  if (!dataset) return <Missing title={`There is no dataset named “${route.dataset}”`} />;

  return (
    <DatasetScope key={dataset.name} dataset={dataset}>
      <PageOf dataset={dataset} />
    </DatasetScope>
  );
}

function PageOf({ dataset }: { dataset: DatasetSummary }): ReactNode {
  const { view, tab, id = '', params } = useRoute();
  const isChain = dataset.kind !== 'log';
  if (tab || !view) return <DatasetPage dataset={dataset} tab={tab ?? (isChain ? 'events' : 'graph')} />;

  const caseId = view === 'case' ? params.get('id') : null;
  if (caseId !== null) return <CasePage key={caseId} dataset={dataset} id={caseId} />;
  if (view === 'event' && id) return <EventPage key={id} id={id} />;
  if (isChain && view === 'address' && id) return <AddressPage key={id} address={id.toLowerCase()} />;

  const [block, index] = isChain ? id.split('-').map(wholeNumberIn) : [];
  if (view === 'block' && block !== undefined) return <BlockPage number={block} />;
  if (view === 'tx' && block !== undefined && index !== undefined)
    return <TransactionPage key={id} blockNumber={block} transactionIndex={index} />;
  return <Missing title="There is no such page" />;
}

function Missing({ title }: { title: string }): ReactNode {
  return (
    <Empty title={title}>
      <a href={HOME_URL}>See all datasets</a>
    </Empty>
  );
}

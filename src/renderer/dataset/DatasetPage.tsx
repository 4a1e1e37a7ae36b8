import { ChartBarBig, ChartColumnStacked, Rows3, Workflow } from 'lucide-react';
import { lazy, Suspense, type ReactNode } from 'react';
import { hasCode } from '../../shared/errors';
import type { DatasetSummary } from '../../shared/replies';
import { useReply } from '../api/use-reply';
import { EventsView } from '../events/EventsView';
import { formatCount, plural } from '../format';
import { DATASET_TABS, datasetUrl, go, useRoute, type DatasetTab } from '../routes';
import { GapsNotice } from '../ui/GapsNotice';
import { Empty, Loading } from '../ui/State';
import { DatasetHeader } from './DatasetHeader';
import { AddTermContext } from './filter-context';
import { FilterBar } from './FilterBar';
import { syntaxErrorIn, withTerm } from './query-text';
import './dataset.css';

// The chart libraries are most of the page's code, and the first screen needs none of it.
const TABS = {
  events: { title: 'Events', Icon: Rows3, View: EventsView },
  days: { title: 'Events per day', Icon: ChartColumnStacked, View: lazy(() => import('../days/DaysView')) },
  graph: { title: 'Graph', Icon: Workflow, View: lazy(() => import('../graph/GraphView')) },
  relations: {
    title: 'Top relations',
    Icon: ChartBarBig,
    View: lazy(() => import('../relations/RelationsView')),
  },
};

export function DatasetPage({ dataset, tab }: { dataset: DatasetSummary; tab: DatasetTab }): ReactNode {
  const query = useRoute().params.get('q') ?? '';
  const setQuery = (next: string) => go(datasetUrl(dataset.name, tab, next));

  const syntaxError = syntaxErrorIn(query, dataset.fields);
  const count = useReply('count', dataset, { query }, !syntaxError);
  const queryError = syntaxError ?? (hasCode(count.error, 'BAD_QUERY') ? count.error : null);
  const counted = queryError ? undefined : count.data;
  const { View } = TABS[tab];

  return (
    <AddTermContext value={(term) => setQuery(withTerm(query, term, dataset.fields))}>
      <div className="dataset-page">
        <DatasetHeader dataset={dataset} />
        <FilterBar query={query} fields={dataset.fields} error={queryError} onChange={setQuery} />
        {counted && <GapsNotice {...counted} />}
        <section className="card tabbed">
          <header>
            <nav className="tabs" aria-label="Views">
              {DATASET_TABS.map((name) => {
                const { title, Icon } = TABS[name];
                return (
                  <a
                    key={name}
                    href={datasetUrl(dataset.name, name, query)}
                    aria-current={name === tab && 'page'}
                  >
                    <Icon /> {title}
                  </a>
                );
              })}
            </nav>
            <output aria-label="Matching events" aria-busy={count.isPlaceholderData}>
              {counted && query && <strong>{formatCount(counted.count)} of </strong>}
              {counted && plural(query ? dataset.events : counted.count, 'event')}
            </output>
          </header>
          <Suspense key={tab} fallback={<Loading />}>
            {queryError ? (
              <Empty title="The filter has an error">Correct or clear it to see events.</Empty>
            ) : (
              <View dataset={dataset} query={query} />
            )}
          </Suspense>
        </section>
      </div>
    </AddTermContext>
  );
}

import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { hasCode } from '../../shared/errors';
import type { DatasetSummary } from '../../shared/replies';
import { useSelected } from '../api/use-reply';
import { ExportMenu } from '../export/ExportMenu';
import { FilterBar } from '../filter/FilterBar';
import { SavedViewsMenu } from '../filter/SavedViewsMenu';
import { formatCount, plural } from '../format';
import { ActivitySwitch } from '../perspective/ActivitySwitch';
import { FoldOffer } from '../perspective/FoldOffer';
import { OmittedNotice } from '../perspective/OmittedNotice';
import { PerspectiveMenu } from '../perspective/PerspectiveMenu';
import {
  DATASET_TABS,
  datasetUrl,
  go,
  perspectiveIn,
  urlWith,
  urlWithPerspective,
  useRoute,
  type DatasetTab,
} from '../routes';
import { useTitle } from '../shell/use-title';
import { GapsNotice } from '../ui/GapsNotice';
import { Empty, Failure, Loading } from '../ui/State';
import { useShortcut } from '../ui/use-shortcut';
import { DatasetHeader } from './DatasetHeader';
import { FilterProvider } from './filter-context';
import { syntaxErrorIn } from './query-text';
import { regroups, type Perspective } from './selection';
import { StatusLine } from './StatusLine';
import { TABS, viewQuery } from './tabs';
import './dataset.css';

export function DatasetPage({ dataset, tab }: { dataset: DatasetSummary; tab: DatasetTab }): ReactNode {
  const { params } = useRoute();
  const query = params.get('q') ?? '';
  const perspective = perspectiveIn(params);
  const selection = { dataset, query, perspective };
  const setQuery = (next: string) => go(urlWith({ q: next || undefined }));
  const setPerspective = (next: Perspective) => go(urlWithPerspective(next));

  const syntaxError = syntaxErrorIn(query, dataset.fields);
  const count = useSelected('count', selection, {}, !syntaxError);
  const queryError = syntaxError ?? (hasCode(count.error, 'BAD_QUERY') ? count.error : null);
  const counted = queryError || count.error ? undefined : count.data;
  const { byCase } = TABS[tab];
  const { data: View, error: loadError } = useQuery(viewQuery(tab));
  const urlOf = (name: DatasetTab) => urlWith({}, datasetUrl(dataset.name, name));
  useTitle(TABS[tab].title, dataset.name);
  useShortcut('123456', (digit) => go(urlOf(DATASET_TABS[Number(digit) - 1])));

  return (
    <FilterProvider {...selection} onChange={setQuery}>
      <div className="dataset-page">
        <DatasetHeader dataset={dataset}>
          {dataset.keepsEvents && <PerspectiveMenu {...selection} onChange={setPerspective} />}
          <SavedViewsMenu dataset={dataset.name} />
          <ExportMenu {...selection} />
        </DatasetHeader>
        <FilterBar {...selection} error={queryError} />
        {counted && <GapsNotice {...counted} />}
        {counted && byCase && regroups(perspective) && <OmittedNotice {...selection} />}
        {dataset.kind === 'log' && dataset.keepsEvents && (
          <FoldOffer {...selection} onFold={() => setPerspective({ ...perspective, foldCase: true })} />
        )}
        <section className="card tabbed">
          <header>
            <nav className="tabs" aria-label="Views">
              {DATASET_TABS.map((name) => {
                const { title, Icon } = TABS[name];
                return (
                  <a key={name} href={urlOf(name)} aria-current={name === tab && 'page'}>
                    <Icon /> {title}
                  </a>
                );
              })}
            </nav>
            {dataset.kind !== 'log' && byCase && tab !== 'cases' && (
              <ActivitySwitch perspective={perspective} onChange={setPerspective} />
            )}
            <output aria-label="Matching events" aria-busy={count.isPlaceholderData}>
              {counted && query && <strong>{formatCount(counted.count)} of </strong>}
              {counted && plural(query ? dataset.events : counted.count, 'event')}
              {count.error && !queryError && (
                <button className="link" title={count.error.message} onClick={() => void count.refetch()}>
                  Count again
                </button>
              )}
            </output>
          </header>
          {queryError ? (
            <Empty title="The filter has an error">Correct or clear it to see events.</Empty>
          ) : View ? (
            <View {...selection} />
          ) : loadError ? (
            <Failure error={loadError} retry={() => location.reload()} />
          ) : (
            <Loading />
          )}
        </section>
        <StatusLine dataset={dataset.name} />
      </div>
    </FilterProvider>
  );
}

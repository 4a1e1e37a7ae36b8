import type { ReactNode } from 'react';
import { AnnotationsProvider } from '../annotations/AnnotationsProvider';
import { usePolledDatasets } from '../api/datasets';
import { ImportProvider } from '../import/ImportProvider';
import { useRoute } from '../routes';
import { SearchProvider } from '../search/SearchProvider';
import { FollowProvider } from '../sources/FollowProvider';
import { ErrorBoundary } from '../ui/ErrorBoundary';
import { Notice } from '../ui/Notice';
import { Failure, Loading } from '../ui/State';
import { TopBar } from './TopBar';
import { useCurrentDataset } from './use-current-dataset';
import { Views } from './Views';
import { Warning } from './Warning';
import './shell.css';

export function App(): ReactNode {
  const { data: datasets, error, refetch } = usePolledDatasets();
  const { path } = useRoute();
  return (
    <AnnotationsProvider dataset={useCurrentDataset()}>
      <ImportProvider>
        <FollowProvider>
          <SearchProvider>
            <TopBar />
            {error && datasets && <Notice tone="error">{error.message}</Notice>}
            <Warning />
            <main>
              {!datasets && (error ? <Failure error={error} retry={refetch} /> : <Loading />)}
              <ErrorBoundary resetKey={path}>{datasets && <Views datasets={datasets} />}</ErrorBoundary>
            </main>
          </SearchProvider>
        </FollowProvider>
      </ImportProvider>
    </AnnotationsProvider>
  );
}

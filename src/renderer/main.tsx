import './styles/theme.css';
import './styles/base.css';
import './styles/controls.css';
import './styles/layout.css';
import { QueryClientProvider } from '@tanstack/react-query';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { prefetchDatasets } from './api/datasets';
import { queryClient } from './api/query-client';
import { viewQuery } from './dataset/tabs';
import { routeOf } from './routes';
import { App } from './shell/App';
import { restoreLastView } from './shell/last-view';

restoreLastView();
// What the first screen needs is on its way while the frame renders.
prefetchDatasets();
void queryClient.prefetchQuery(viewQuery(routeOf(location.hash.slice(1)).tab ?? 'events'));
createRoot(document.getElementById('root')!).render(
  <StrictMode>
    <QueryClientProvider client={queryClient}>
      <App />
    </QueryClientProvider>
  </StrictMode>,
);

import { ChevronRight } from 'lucide-react';
import { Fragment, useEffect, useRef, type ReactNode } from 'react';
import { FilterProvider } from '../dataset/filter-context';
import { datasetUrl, go, perspectiveIn, useRoute } from '../routes';
import { useTitle } from '../shell/use-title';
import { DatasetName } from '../values/DatasetName';
import { useDataset } from '../values/DatasetScope';
import './pages.css';

interface Props {
  title: string;
  /** Links to what holds the record, outermost first. */
  within?: ReactNode[];
  /** Follows the title. */
  tools?: ReactNode;
  children: ReactNode;
}

/** The frame of a page about one block, transaction, address, event or case. A click on a value starts a new filter. */
export function RecordPage({ title, within = [], tools, children }: Props): ReactNode {
  const dataset = useDataset();
  const { path, params } = useRoute();
  const page = useRef<HTMLDivElement>(null);
  useEffect(() => {
    page.current?.scrollTo({ top: 0 });
  }, [path]);
  useTitle(title, dataset.name);
  return (
    <FilterProvider
      dataset={dataset}
      query=""
      perspective={perspectiveIn(params)}
      onChange={(query) => go(datasetUrl(dataset.name, 'events', query, perspectiveIn(params)))}
    >
      <div ref={page} className="page">
        <header className="page-title">
          <nav className="row" aria-label="Breadcrumb">
            <a href={datasetUrl(dataset.name, undefined, '', perspectiveIn(params))}>
              <DatasetName dataset={dataset} />
            </a>
            {within.map((link, index) => (
              <Fragment key={index}>
                <ChevronRight className="muted" /> {link}
              </Fragment>
            ))}
            <ChevronRight className="muted" />
          </nav>
          <h1 className="ellipsis">{title}</h1>
          {tools}
        </header>
        {children}
      </div>
    </FilterProvider>
  );
}

import { ChevronDown, Database } from 'lucide-react';
import { useId, type ReactNode } from 'react';
import { useDatasets } from '../api/datasets';
import { plural } from '../format';
import { datasetUrl, HOME_URL } from '../routes';
import { DatasetName } from '../values/DatasetName';
import { useCurrentDataset } from './use-current-dataset';

export function DatasetSwitcher(): ReactNode {
  const datasets = useDatasets().data ?? [];
  const current = useCurrentDataset();
  const menuId = useId();
  if (datasets.length === 0) return null;

  return (
    <>
      <button className="button switcher" popoverTarget={menuId} title="Switch dataset">
        <Database />
        {current ? <DatasetName dataset={current} /> : 'Datasets'}
        <ChevronDown />
      </button>
      <nav
        id={menuId}
        popover="auto"
        className="menu switcher-menu"
        aria-label="Datasets"
        onClick={(event) => event.currentTarget.hidePopover()}
      >
        {datasets.map((dataset) => (
          <a key={dataset.name} href={datasetUrl(dataset.name)} aria-current={dataset === current}>
            <DatasetName dataset={dataset} />
            <span className="muted">{plural(dataset.events, 'event')}</span>
          </a>
        ))}
        <hr />
        <a href={HOME_URL}>All datasets</a>
      </nav>
    </>
  );
}

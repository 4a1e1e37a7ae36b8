import { ArrowLeft, ArrowRight, Import } from 'lucide-react';
import type { ReactNode } from 'react';
import { useOpenImport } from '../import/ImportProvider';
import logo from '../logo.svg?no-inline';
import { HOME_URL } from '../routes';
import { SearchBox } from '../search/SearchBox';
import { IconButton } from '../ui/IconButton';
import { DatasetSwitcher } from './DatasetSwitcher';

export function TopBar(): ReactNode {
  const openImport = useOpenImport();
  return (
    <header className="top-bar">
      <a className="brand" href={HOME_URL} title="All datasets">
        <img src={logo} alt="Wakeline" width={24} height={24} />
      </a>
      <nav className="row tight" aria-label="History">
        <IconButton icon={ArrowLeft} label="Back" onClick={() => history.back()} />
        <IconButton icon={ArrowRight} label="Forward" onClick={() => history.forward()} />
      </nav>
      <DatasetSwitcher />
      <SearchBox />
      <button className="button" onClick={openImport}>
        <Import /> Import
      </button>
    </header>
  );
}

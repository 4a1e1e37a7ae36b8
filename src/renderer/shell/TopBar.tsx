import { ArrowLeft, ArrowRight, Import } from 'lucide-react';
import type { ReactNode } from 'react';
import { SharingButton } from '../desktop/SharingButton';
import { useCommand } from '../desktop/use-command';
import { useOpenImport } from '../import/ImportProvider';
import logo from '../logo.svg?no-inline';
import { go, HOME_URL } from '../routes';
import { SearchBox } from '../search/SearchBox';
import { FollowButton } from '../sources/FollowButton';
import { useOpenFollow } from '../sources/FollowProvider';
import { IconButton } from '../ui/IconButton';
import { useShortcut } from '../ui/use-shortcut';
import { DatasetSwitcher } from './DatasetSwitcher';
import { ShortcutsButton } from './ShortcutsButton';
import { useCurrentDataset } from './use-current-dataset';

export function TopBar(): ReactNode {
  const openImport = useOpenImport();
  useShortcut('i', openImport);
  const openFollow = useOpenFollow();
  useShortcut('l', () => openFollow());
  useShortcut('d', () => go(HOME_URL));
  useCommand('datasets', () => go(HOME_URL));
  useCommand('back', () => history.back());
  useCommand('forward', () => history.forward());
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
      <FollowButton />
      <span className="row tight">
        <SharingButton dataset={useCurrentDataset()} />
        <ShortcutsButton />
      </span>
    </header>
  );
}

import { app, Menu, type BrowserWindow, type MenuItemConstructorOptions as Item } from 'electron';
import type { MenuCommand } from '../../shared/bridge';
import type { Commands } from './commands';
import { choosePaths } from './dialogs';

const SEPARATOR: Item = { type: 'separator' };

export function installMenu(window: BrowserWindow, commands: Commands): void {
  const isMac = process.platform === 'darwin';
  const item = (label: string, name: MenuCommand, accelerator?: string): Item => ({
    label,
    accelerator,
    click: () => commands.send({ name }),
  });
  const opener = (label: string, what: string, accelerator: string): Item => ({
    label,
    accelerator,
    click: () => void choosePaths(window, what).then((paths) => commands.send({ name: 'open', paths })),
  });
  const file: Item[] = [
    opener('Import Files…', 'files', 'CmdOrCtrl+O'),
    opener('Import Folder…', 'folder', 'CmdOrCtrl+Shift+O'),
    item('Follow a Source…', 'follow', 'CmdOrCtrl+N'),
    item('Export…', 'export', 'CmdOrCtrl+E'),
    SEPARATOR,
    item('ABIs…', 'abis', 'CmdOrCtrl+Shift+A'),
    item('Labels…', 'labels', 'CmdOrCtrl+Shift+L'),
    item('Sharing…', 'sharing'),
    SEPARATOR,
    { role: isMac ? 'close' : 'quit' },
  ];
  const view: Item[] = [
    { role: 'reload' },
    ...(app.isPackaged ? [] : [{ role: 'toggleDevTools' } as const]),
    SEPARATOR,
    { role: 'resetZoom' },
    { role: 'zoomIn' },
    { role: 'zoomOut' },
    SEPARATOR,
    { role: 'togglefullscreen' },
  ];
  const go: Item[] = [
    item('Search', 'search', 'CmdOrCtrl+K'),
    item('Filter', 'filter', 'CmdOrCtrl+F'),
    item('All Datasets', 'datasets', 'CmdOrCtrl+D'),
    SEPARATOR,
    item('Back', 'back', isMac ? 'Cmd+[' : 'Alt+Left'),
    item('Forward', 'forward', isMac ? 'Cmd+]' : 'Alt+Right'),
  ];
  Menu.setApplicationMenu(
    Menu.buildFromTemplate([
      ...(isMac ? [{ role: 'appMenu' } as const] : []),
      { label: '&File', submenu: file },
      { role: 'editMenu' },
      { label: '&View', submenu: view },
      { label: '&Go', submenu: go },
      { role: 'windowMenu' },
    ]),
  );
}

/** Electron has none of its own. */
export function installContextMenu(window: BrowserWindow): void {
  window.webContents.on('context-menu', (_event, { isEditable, selectionText }) => {
    if (!isEditable && !selectionText) return;
    const roles: Item['role'][] = isEditable ? ['cut', 'copy', 'paste', 'selectAll'] : ['copy'];
    Menu.buildFromTemplate(roles.map((role) => ({ role }))).popup({ window });
  });
}

import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { app, dialog } from 'electron';
import { storeDirectory, storeId } from '../api/paths';
import { Commands, launchPaths } from './commands';
import { serveIpc, type AppParts } from './ipc';
import { KeptEngine } from './kept-engine';
import { installContextMenu, installMenu } from './menu';
import { PAGE_URL, registerScheme, servePage } from './scheme';
import { denyPermissions, keepChromiumOffline } from './session';
import { Sharing } from './sharing';
import { bringForward, createWindow } from './window';

/** The single-instance lock belongs to the profile folder, so each store gets its own. */
function claimInstance(store: string): boolean {
  const profile = join(app.getPath('appData'), 'wakeline', 'profiles', storeId(store));
  mkdirSync(profile, { recursive: true });
  app.setPath('userData', profile);
  // The first instance would see our arguments reordered, and from another folder.
  return app.requestSingleInstanceLock({ paths: launchPaths() });
}

function takePaths(commands: Commands): void {
  commands.send({ name: 'open', paths: launchPaths() });
  app.on('second-instance', (_event, _arguments, _folder, data) =>
    commands.send({ name: 'open', paths: (data as { paths?: string[] } | null)?.paths ?? [] }),
  );
  // macOS may send this before `ready`.
  app.on('open-file', (event, path) => {
    event.preventDefault();
    commands.send({ name: 'open', paths: [path] });
  });
}

async function openExplorer(parts: AppParts, fail: (title: string, reason: string) => void): Promise<void> {
  servePage();
  denyPermissions();
  const window = createWindow(fail);
  installMenu(window, parts.commands);
  installContextMenu(window);
  serveIpc(window, parts);
  app.on('second-instance', () => bringForward(window));
  // This also fails when the user closes or reloads the window meanwhile.
  await window.loadURL(PAGE_URL).catch((error: unknown) => console.error(error));
}

export function startApp(): void {
  const store = storeDirectory();
  if (!claimInstance(store)) return app.quit();
  registerScheme();
  keepChromiumOffline();

  // Not `quit`: Electron ignores that while it is still dispatching `will-quit`.
  const shutDown = (status: number): Promise<void> =>
    Promise.allSettled([sharing.turn(false), engine.close()]).then(() => app.exit(status));
  // Before `ready`, Linux would write the dialog to stderr.
  const fail = (title: string, reason: string): void =>
    void app.whenReady().then(() => {
      dialog.showErrorBox(title, `${store}\n\n${reason}`);
      return shutDown(1);
    });
  const engine = new KeptEngine(store, fail);
  const sharing = new Sharing(engine, store);
  const commands = new Commands();
  takePaths(commands);

  // On macOS too: with no window, nothing is left to hold the store for.
  app.on('window-all-closed', () => app.quit());
  app.once('will-quit', (event) => {
    event.preventDefault();
    void shutDown(0);
  });
  // Never awaited at the top level: `ready` waits for the entry module to finish.
  void app.whenReady().then(() => openExplorer({ engine, sharing, commands }, fail));
}

import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { app, dialog, type BrowserWindow } from 'electron';
import { reasonOf } from '../../shared/errors';
import type { ChannelClient } from '../api/channel-client';
import { startEngineThread } from '../api/engine-client';
import { storeDirectory, storeId } from '../api/paths';
import { serveIpc } from './ipc';
import { installMenu } from './menu';
import { PAGE_URL, registerScheme, servePage } from './scheme';
import { createWindow, denyPermissions } from './window';

/** The single-instance lock belongs to the profile folder, so each store gets its own. */
function claimInstance(store: string): boolean {
  const profile = join(app.getPath('appData'), 'wakeline', 'profiles', storeId(store));
  mkdirSync(profile, { recursive: true });
  app.setPath('userData', profile);
  return app.requestSingleInstanceLock();
}

function closeBeforeQuitting(engine: ChannelClient): void {
  app.once('will-quit', (event) => {
    event.preventDefault();
    // Not `quit`: Electron ignores that while it is still dispatching this event.
    void engine.close().then(() => app.exit());
  });
}

function bringForward(window: BrowserWindow): void {
  if (window.isDestroyed()) return;
  if (window.isMinimized()) window.restore();
  window.focus();
}

async function openExplorer(engine: ChannelClient): Promise<void> {
  servePage();
  denyPermissions();
  installMenu();
  const window = createWindow();
  serveIpc(window, engine);
  app.on('second-instance', () => bringForward(window));
  // This also fails when the user closes or reloads the window meanwhile.
  await window.loadURL(PAGE_URL).catch((error: unknown) => console.error(error));
}

export function startApp(): void {
  const store = storeDirectory();
  if (!claimInstance(store)) return app.quit();
  registerScheme();
  // On macOS too: with no window, nothing is left to hold the store for.
  app.on('window-all-closed', () => app.quit());

  const engine = startEngineThread(store);
  closeBeforeQuitting(engine);
  // Never awaited at the top level: `ready` waits for the entry module to finish.
  void app.whenReady().then(() => openExplorer(engine));
  engine.ready.catch(async (error: unknown) => {
    // Before `ready`, Linux would write the dialog to stderr.
    await app.whenReady();
    dialog.showErrorBox('Wakeline cannot open its store', `${store}\n\n${reasonOf(error)}`);
    app.exit(1);
  });
}

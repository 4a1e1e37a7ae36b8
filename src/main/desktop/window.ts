import { BrowserWindow, session } from 'electron';
import { builtPath } from '../api/paths';
import { isOwnUrl } from './scheme';

/** Copy buttons need this one. */
const isAllowed = (permission: string): boolean => permission === 'clipboard-sanitized-write';

export function denyPermissions(): void {
  session.defaultSession.setPermissionRequestHandler((_page, permission, answer) =>
    answer(isAllowed(permission)),
  );
  session.defaultSession.setPermissionCheckHandler((_page, permission) => isAllowed(permission));
}

export function createWindow(): BrowserWindow {
  const window = new BrowserWindow({
    title: 'Wakeline',
    width: 1280,
    height: 800,
    minWidth: 720,
    minHeight: 480,
    show: false,
    webPreferences: {
      preload: builtPath('preload/index.cjs'),
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
      // The spell checker would download dictionaries.
      spellcheck: false,
    },
  });
  // Some Wayland compositors never report a first paint for a hidden window, so loading counts too.
  const reveal = (): void => {
    if (!window.isVisible()) window.show();
  };
  window.once('ready-to-show', reveal);
  window.webContents.once('did-stop-loading', reveal);

  window.webContents.setWindowOpenHandler(() => ({ action: 'deny' }));
  window.webContents.on('will-navigate', (event) => {
    // The page may reload itself.
    if (!isOwnUrl(event.url)) event.preventDefault();
  });
  return window;
}

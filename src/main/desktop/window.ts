import { BrowserWindow, nativeTheme } from 'electron';
import { builtPath } from '../api/paths';
import { crashCounter } from './crashes';
import { placeWindow, rememberPlacement } from './placement';
import { isOwnUrl } from './scheme';

/** The page's own, which shows before its first paint and while the window is resized. */
const background = (): string => (nativeTheme.shouldUseDarkColors ? '#111418' : '#f4f5f7');

export function createWindow(onFailure: (title: string, reason: string) => void): BrowserWindow {
  const { isMaximized, ...bounds } = placeWindow();
  const window = new BrowserWindow({
    title: 'Wakeline',
    icon: builtPath('renderer/icon.png'),
    ...bounds,
    minWidth: 720,
    minHeight: 480,
    backgroundColor: background(),
    show: false,
    webPreferences: {
      preload: builtPath('preload/index.cjs'),
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
      spellcheck: false,
    },
  });
  const page = window.webContents;
  rememberPlacement(window);
  nativeTheme.on('updated', () => window.isDestroyed() || window.setBackgroundColor(background()));

  // Some Wayland compositors never report a first paint for a hidden window, so loading counts too.
  const reveal = (): void => {
    if (window.isDestroyed() || window.isVisible()) return;
    if (isMaximized) window.maximize();
    window.show();
  };
  window.once('ready-to-show', reveal);
  page.once('did-stop-loading', reveal);

  page.setWindowOpenHandler(() => ({ action: 'deny' }));
  page.on('will-navigate', (event) => {
    // The page may reload itself.
    if (!isOwnUrl(event.url)) event.preventDefault();
  });
  const mayReload = crashCounter();
  page.on('render-process-gone', (_event, { reason }) => {
    if (reason === 'clean-exit') return;
    // Navigating from within this event can crash Chromium.
    if (mayReload()) setImmediate(() => window.isDestroyed() || page.reload());
    else onFailure('Wakeline’s window keeps stopping', `The page ended: ${reason}.`);
  });
  return window;
}

export function bringForward(window: BrowserWindow): void {
  if (window.isDestroyed()) return;
  if (window.isMinimized()) window.restore();
  window.focus();
}

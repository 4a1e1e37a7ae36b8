import { ipcMain, type BrowserWindow, type IpcMainInvokeEvent } from 'electron';
import { toOutcome } from '../../shared/errors';
import { RunningRequests, type Requester } from '../api/running-requests';
import type { Commands } from './commands';
import { choosePaths, chooseSavePath } from './dialogs';
import { isOwnUrl } from './scheme';
import type { Sharing } from './sharing';

export interface AppParts {
  engine: Requester;
  sharing: Sharing;
  commands: Commands;
}

/** The other half of `src/preload/index.ts`. */
export function serveIpc(window: BrowserWindow, { engine, sharing, commands }: AppParts): void {
  const page = window.webContents;
  const isFromPage = ({ sender, senderFrame }: IpcMainInvokeEvent): boolean =>
    sender === page && senderFrame?.parent === null && isOwnUrl(senderFrame.url);
  const handle = (channel: string, answer: (...args: unknown[]) => unknown): void => {
    ipcMain.handle(channel, (event, ...args: unknown[]) => {
      if (!isFromPage(event)) throw new Error('Only the explorer may use this channel.');
      return answer(...args);
    });
  };

  const running = new RunningRequests(engine);
  handle('wakeline:request', (id, method, params) => running.run(Number(id), String(method), params));
  handle('wakeline:abort', (id) => running.abort(Number(id)));
  handle('wakeline:choose-paths', (what) => choosePaths(window, what));
  handle('wakeline:choose-save-path', (name) => chooseSavePath(window, String(name)));
  handle('wakeline:shared-url', () => sharing.url);
  handle('wakeline:share', (isOn) => toOutcome(() => sharing.turn(isOn === true)));
  handle('wakeline:listening', () => commands.deliverBy((command) => page.send('wakeline:command', command)));

  const forgetPage = (): void => {
    running.abortAll();
    commands.deliverBy(undefined);
  };
  // A change of the hash route is not a navigation.
  page.on('did-navigate', forgetPage);
  page.on('render-process-gone', forgetPage);
  window.on('closed', forgetPage);
}

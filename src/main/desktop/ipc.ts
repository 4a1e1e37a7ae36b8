import { basename, extname } from 'node:path';
import { dialog, ipcMain, type BrowserWindow, type IpcMainInvokeEvent } from 'electron';
import { RunningRequests, type Requester } from '../api/running-requests';
import { isOwnUrl } from './scheme';

async function choosePaths(window: BrowserWindow, what: unknown): Promise<string[]> {
  // On Windows and Linux a dialog picks files or folders, never both.
  const { canceled, filePaths } = await dialog.showOpenDialog(window, {
    title: 'Import',
    properties: [what === 'folder' ? 'openDirectory' : 'openFile', 'multiSelections'],
  });
  return canceled ? [] : filePaths;
}

async function chooseSavePath(window: BrowserWindow, suggestedName: string): Promise<string | null> {
  const extension = extname(suggestedName).slice(1);
  const { canceled, filePath } = await dialog.showSaveDialog(window, {
    title: 'Export',
    // The page suggests a name, and never a folder.
    defaultPath: basename(suggestedName),
    filters: extension ? [{ name: extension.toUpperCase(), extensions: [extension] }] : [],
    properties: ['createDirectory', 'showOverwriteConfirmation'],
  });
  return canceled ? null : filePath;
}

/** The other half of `src/preload/index.ts`. */
export function serveIpc(window: BrowserWindow, engine: Requester): void {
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

  // Nobody is left to take the replies. A change of the hash route is not a navigation.
  page.on('did-navigate', () => running.abortAll());
  page.on('render-process-gone', () => running.abortAll());
}

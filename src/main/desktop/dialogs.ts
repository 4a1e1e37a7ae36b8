import { basename, dirname, extname } from 'node:path';
import { dialog, type BrowserWindow } from 'electron';

/** Left alone, every dialog opens in Downloads. */
let lastFolder: string | undefined;

export async function choosePaths(window: BrowserWindow, what: unknown): Promise<string[]> {
  // On Windows and Linux a dialog picks files or folders, never both.
  const { canceled, filePaths } = await dialog.showOpenDialog(window, {
    defaultPath: lastFolder,
    properties: [what === 'folder' ? 'openDirectory' : 'openFile', 'multiSelections'],
  });
  if (canceled) return [];
  lastFolder = dirname(filePaths[0]);
  return filePaths;
}

export async function chooseSavePath(window: BrowserWindow, suggestedName: string): Promise<string | null> {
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

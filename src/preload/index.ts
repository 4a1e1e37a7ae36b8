import { contextBridge, ipcRenderer, webUtils } from 'electron';
import type { DesktopBridge } from '../shared/bridge';
import type { Outcome } from '../shared/errors';

// The other half of `src/main/desktop/ipc.ts`. The sandbox has no Node and can load no second file.
const bridge: DesktopBridge<File> = {
  request: (id, method, params) =>
    ipcRenderer.invoke('wakeline:request', id, method, params) as Promise<Outcome<unknown>>,
  abort: (id) => void ipcRenderer.invoke('wakeline:abort', id),
  choosePaths: (what) => ipcRenderer.invoke('wakeline:choose-paths', what) as Promise<string[]>,
  chooseSavePath: (suggestedName) =>
    ipcRenderer.invoke('wakeline:choose-save-path', suggestedName) as Promise<string | null>,
  pathOf: (file) => webUtils.getPathForFile(file),
};

contextBridge.exposeInMainWorld('wakeline', bridge);

import { contextBridge, ipcRenderer, webUtils } from 'electron';
import type { DesktopBridge, DesktopCommand } from '../shared/bridge';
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
  onCommand(listener) {
    // The IPC event stays here: its `sender` would give the page every channel.
    const forward = (_event: unknown, command: DesktopCommand): void => listener(command);
    ipcRenderer.on('wakeline:command', forward);
    void ipcRenderer.invoke('wakeline:listening');
    return () => void ipcRenderer.off('wakeline:command', forward);
  },
  sharedUrl: () => ipcRenderer.invoke('wakeline:shared-url') as Promise<string | null>,
  share: (isOn) => ipcRenderer.invoke('wakeline:share', isOn) as Promise<Outcome<string | null>>,
};

contextBridge.exposeInMainWorld('wakeline', bridge);

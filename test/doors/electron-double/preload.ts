import { EventEmitter } from 'node:events';
import { readFileSync } from 'node:fs';
import { compileFunction, createContext } from 'node:vm';
import { overBridge, strict } from './boundaries';

export class FileOnDisk extends File {
  readonly #path: string;

  constructor(path: string) {
    super([], 'dropped');
    this.#path = path;
  }

  static pathOf(file: File): string {
    if (!(file instanceof File)) throw new TypeError('getPathForFile expected to receive a File object');
    return #path in file ? file.#path : '';
  }
}

/** Runs a preload as the sandbox does, and gives what it puts on the page's `window`. */
export function runPreload(
  path: string,
  invoke: (channel: string, ...args: unknown[]) => Promise<unknown>,
  messages = new EventEmitter(),
) {
  const pageGlobals: Record<string, any> = {};
  const electron = strict('electron', {
    contextBridge: strict('contextBridge', {
      exposeInMainWorld: (name: string, api: unknown) => (pageGlobals[name] = overBridge(api)),
    }),
    ipcRenderer: strict('ipcRenderer', {
      invoke,
      on: messages.on.bind(messages),
      off: messages.off.bind(messages),
    }),
    webUtils: strict('webUtils', { getPathForFile: (file: File) => FileOnDisk.pathOf(file) }),
  });
  const require = (name: string) => {
    if (name !== 'electron') throw new Error(`module not found: ${name}`);
    return electron;
  };
  // A bare context has no Buffer, setImmediate or __dirname, and a function body cannot be an ES module.
  const preload = compileFunction(readFileSync(path, 'utf8'), ['require', 'exports'], {
    parsingContext: createContext({}),
  });
  preload(require, {});
  return pageGlobals;
}

import { join } from 'node:path';
import { vi } from 'vitest';
import type { DesktopBridge } from '../../../src/shared/bridge';
import { PATIENTLY } from '../fixtures';
import { ElectronDouble } from './main';

const ENTRY = join(import.meta.dirname, '../../../out/main/index.js');

/** Evaluates the built entry against a new double. The engine behind it is the real one. */
export async function startBuiltApp(
  store: string,
  appData: string,
  prepare = (_electron: ElectronDouble): unknown => undefined,
): Promise<ElectronDouble> {
  const electron = new ElectronDouble(appData);
  prepare(electron);
  vi.stubEnv('WAKELINE_STORE', store);
  vi.resetModules();
  await electron.start((module) => {
    vi.doMock('electron', () => module);
    return import(ENTRY);
  });
  return electron;
}

/** The same, once its window shows, with the page's view of it. */
export async function openBuiltApp(...launch: Parameters<typeof startBuiltApp>) {
  const electron = await startBuiltApp(...launch);
  await vi.waitUntil(() => electron.windows[0]?.isVisible(), PATIENTLY);
  const [window] = electron.windows;
  const bridge: DesktopBridge<File> = window.pageGlobals.wakeline;
  let nextId = 1000;
  return {
    electron,
    window,
    bridge,
    request: (method: string, params: unknown = {}): Promise<any> => bridge.request(nextId++, method, params),
    quit() {
      window.close();
      return electron.exited;
    },
  };
}

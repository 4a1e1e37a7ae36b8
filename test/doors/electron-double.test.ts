import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { overBridge, overIpc } from './electron-double/boundaries';
import { ElectronDouble } from './electron-double/main';
import { runPreload } from './electron-double/preload';
import { scratchFolders } from './fixtures';

// A contract test is worth only what its double refuses.

const newFolder = scratchFolders();
const SAFE = { webPreferences: { sandbox: true, contextIsolation: true } };
type Script = (electron: ElectronDouble['module']) => unknown;

describe('the double refuses a main process that', () => {
  test.each<[string, Script, RegExp]>([
    ['awaits ready in its entry', ({ app }) => app.whenReady(), /never finished/],
    [
      'opens a window before ready',
      ({ BrowserWindow }) => new BrowserWindow(SAFE),
      /before the app is ready/,
    ],
    ['takes the session before ready', ({ session }) => session.defaultSession, /before the app is ready/],
    [
      'moves userData after taking the lock',
      ({ app }) => app.requestSingleInstanceLock() && app.setPath('userData', newFolder()),
      /old userData/,
    ],
    [
      'asks for the displays before ready',
      ({ screen }) => screen.getAllDisplays(),
      /before the app is ready/,
    ],
    ['uses what it does not model', ({ app }) => Reflect.get(app, 'dock'), /no app\.dock/],
  ])('%s', async (_name, entry, complaint) => {
    await expect(new ElectronDouble(newFolder()).start(entry, 50)).rejects.toThrow(complaint);
  });

  test.each<[string, Script, RegExp]>([
    [
      'registers a scheme after ready',
      ({ protocol }) => protocol.registerSchemesAsPrivileged([]),
      /before ready/,
    ],
    ['adds a switch after ready', ({ app }) => app.commandLine.appendSwitch('a'), /read its switches/],
    [
      'spells a shortcut wrongly',
      ({ Menu }) => Menu.buildFromTemplate([{ label: 'a', accelerator: 'Control-O' }]),
      /not an accelerator/,
    ],
    [
      'takes the shortcut of a role',
      ({ Menu }) =>
        Menu.buildFromTemplate([{ role: 'editMenu' }, { label: 'a', accelerator: 'CmdOrCtrl+A' }]),
      /taken twice/,
    ],
    ['opens an unsandboxed window', ({ BrowserWindow }) => new BrowserWindow({}), /sandboxed/],
    ['loads a file URL', ({ BrowserWindow }) => new BrowserWindow(SAFE).loadURL('file:///a'), /cannot load/],
    [
      'asks for files and folders at once',
      ({ dialog }) => dialog.showOpenDialog(null, { properties: ['openFile', 'openDirectory'] }),
      /never both/,
    ],
  ])('%s', async (_name, afterReady, complaint) => {
    const electron = new ElectronDouble(newFolder());
    await electron.start(() => {});
    await expect(async () => afterReady(electron.module)).rejects.toThrow(complaint);
  });
});

test.each([
  ['import { contextBridge } from "electron";', /import statement/],
  ['require("./chunk.cjs");', /module not found/],
  ['require("events");', /module not found/],
  ['Buffer.from("a");', /Buffer is not defined/],
  ['setImmediate(() => {});', /setImmediate is not defined/],
  ['require("electron").clipboard;', /no electron\.clipboard/],
])('the double refuses the preload %s', (source, complaint) => {
  const path = join(newFolder(), 'preload.cjs');
  writeFileSync(path, source);
  expect(() => runPreload(path, async () => {})).toThrow(complaint);
});

test('IPC refuses functions, shared memory and views of larger buffers', () => {
  expect(() => overIpc({ callback() {} })).toThrow(/could not be cloned/);
  expect(() => overIpc([new SharedArrayBuffer(1)])).toThrow(/cannot cross/);
  expect(() => overIpc({ bytes: new Uint8Array(8).subarray(4) })).toThrow(/whole buffer/);
});

test('an error loses its code over IPC and over the bridge', async () => {
  const coded = Object.assign(new Error('no'), { code: 'NOT_FOUND' });
  const electron = new ElectronDouble(newFolder());
  electron.module.ipcMain.handle('fail', () => Promise.reject(coded));

  const flattened = await electron.invoke({}, 'fail').catch((error: unknown) => error);
  expect(flattened).toEqual(new Error("Error invoking remote method 'fail': Error: no"));
  expect(overBridge(coded)).not.toHaveProperty('code');
  expect(overBridge({ signal: AbortSignal.abort() })).toEqual({ signal: {} });
});

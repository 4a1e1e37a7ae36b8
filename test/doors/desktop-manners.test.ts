import { once } from 'node:events';
import { appendFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Worker } from 'node:worker_threads';
import { afterAll, afterEach, beforeAll, describe, expect, test, vi } from 'vitest';
import type { DesktopCommand } from '../../src/shared/bridge';
import { unwrap } from '../../src/shared/errors';
import { openBuiltApp, startBuiltApp } from './electron-double/built-app';
import type { ElectronDouble } from './electron-double/main';
import { emitPreventable, WindowDouble } from './electron-double/window';
import { PATIENTLY, post, scratchFolders, writeChain } from './fixtures';

const newFolder = scratchFolders();
const appData = newFolder();
const { argv } = process;
afterEach(() => {
  process.argv = argv;
  vi.restoreAllMocks();
});

const nextThread = () => (once(process, 'worker') as Promise<[Worker]>).then(([thread]) => thread);
const listensOnTcp = () => process.getActiveResourcesInfo().includes('TCPServerWrap');

describe('the running app', () => {
  const store = newFolder();
  const commands: DesktopCommand[] = [];
  let app: Awaited<ReturnType<typeof openBuiltApp>>;
  const expectCommands = async (...expected: DesktopCommand[]) => {
    await expect.poll(() => commands, PATIENTLY).toEqual(expected);
    commands.length = 0;
  };

  beforeAll(async () => {
    process.argv = ['electron', '--inspect=0', '/app', '--no-sandbox', 'tickets.csv'];
    app = await openBuiltApp(store, appData);
  });
  afterAll(() => app.quit());

  test('keeps the files that it was started with until the page listens', async () => {
    expect(emitPreventable(app.electron.app, 'open-file', {}, '/data/a.xes')).toBe(false);
    app.bridge.onCommand((...given) => commands.push(...given));
    await expectCommands({ name: 'open', paths: [resolve('tickets.csv'), '/data/a.xes'] });
  });

  test('takes the files of a second launch', async () => {
    process.argv = ['wakeline-desktop', 'file:///data/my%20logs'];
    const second = await startBuiltApp(store, appData, (electron) => (electron.app.isPackaged = true));
    await second.exited;
    await expectCommands({ name: 'open', paths: ['/data/my logs'] });
  });

  test('sends the menu’s commands to each listener, until it stops', async () => {
    const stopped = vi.fn<() => void>();
    app.bridge.onCommand(stopped)();
    for (const name of ['CmdOrCtrl+O', 'CmdOrCtrl+K', 'CmdOrCtrl+E', 'Back', 'Sharing…'])
      app.electron.menu?.choose(name);
    await expectCommands({ name: 'search' }, { name: 'export' }, { name: 'back' }, { name: 'sharing' });

    app.electron.chosenPaths = ['/project/out'];
    app.electron.menu?.choose('CmdOrCtrl+Shift+O');
    await expectCommands({ name: 'open', paths: ['/project/out'] });
    await app.bridge.choosePaths('files');
    expect(app.electron.openDialogs.at(-1)?.defaultPath).toBe('/project');
    expect(stopped).not.toHaveBeenCalled();
  });

  test('offers to paste in inputs and to copy a selection', () => {
    for (const [isEditable, selectionText] of [
      [false, ''],
      [false, 'a'],
      [true, ''],
    ])
      app.window.webContents.emit('context-menu', {}, { isEditable, selectionText });
    expect(app.electron.popups.map(({ items }) => items.map(({ role }) => role).join())).toEqual([
      'copy',
      'cut,copy,paste,selectAll',
    ]);
  });

  test('follows the system theme', () => {
    const light = app.window.background;
    app.electron.nativeTheme.shouldUseDarkColors = true;
    app.electron.nativeTheme.emit('updated');
    expect([light, app.window.background]).toEqual(['#f4f5f7', '#111418']);
  });

  test('lets Chromium fetch nothing but the page', async () => {
    const { session, switches } = app.electron;
    expect(session.spelling).toEqual({ isEnabled: false, languages: [] });
    expect(switches).toContain('no-proxy-server');
    const urls = [
      ...['http', 'https', 'ws', 'wss'].map((scheme) => `${scheme}://example.invalid/`),
      app.window.url,
    ];
    expect(await Promise.all(urls.map((url) => session.allows(url)))).toEqual([
      false,
      false,
      false,
      false,
      true,
    ]);
  });

  test('opens a port only while sharing is on', async () => {
    await app.request('import', { dataset: 'chain', paths: [writeChain(newFolder(), 1, 3)] });
    expect([await app.bridge.sharedUrl(), listensOnTcp()]).toEqual([null, false]);

    const [url, again] = (await Promise.all([app.bridge.share(true), app.bridge.share(true)])).map(unwrap);
    expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/\w{48}$/);
    expect([again, await app.bridge.sharedUrl(), listensOnTcp()]).toEqual([url, url, true]);
    const body = JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'eth_blockNumber' });
    const reply = await fetch(`${url}/datasets/chain/rpc`, { method: 'POST', body });
    expect(await reply.json()).toMatchObject({ result: '0x3' });

    expect(await app.bridge.share(false)).toEqual({ result: null });
    await expect.poll(listensOnTcp, PATIENTLY).toBe(false);
  });

  test('loads the page again when it crashes', async () => {
    const reloaded = once(app.window.webContents, 'did-stop-loading');
    app.window.webContents.emit('render-process-gone', {}, { reason: 'oom' });
    await reloaded;
    expect(await app.window.pageGlobals.wakeline.request(1, 'jobs', {})).toEqual({ result: { jobs: [] } });
  });
});

test('the window comes back where it was, on a display that still exists', async () => {
  const store = newFolder();
  const laptop = { x: 0, y: 24, width: 1440, height: 876 };
  const second = { x: -2560, y: 0, width: 2560, height: 1440 };
  const left = { x: -2000, y: 100, width: 1801, height: 1000 };
  async function launch(workAreas: ElectronDouble['workAreas'], moved = {}) {
    const app = await openBuiltApp(store, appData, (electron) => (electron.workAreas = workAreas));
    const placed = { ...app.window.bounds, maximized: app.window.maximized };
    Object.assign(app.window, moved);
    app.electron.app.quit();
    await app.electron.exited;
    return placed;
  }

  const first = await launch([laptop, second], { bounds: left, maximized: true });
  expect(first).toEqual({ x: 80, y: 62, width: 1280, height: 800, maximized: false });
  expect(await launch([laptop, second], { maximized: false })).toEqual({ ...left, maximized: true });
  const overTheEdge = { x: 1400, y: -50, width: 800, height: 600 };
  expect(await launch([laptop], { bounds: overTheEdge })).toEqual({ ...laptop, maximized: false });
  expect(await launch([laptop])).toMatchObject({ ...overTheEdge, x: 640, y: 24 });
});

test('when the engine thread dies, its work fails, and it comes back with its sources and the shared URL', async () => {
  vi.spyOn(console, 'error').mockImplementation(() => {});
  const file = join(newFolder(), 'events.csv');
  writeFileSync(file, 'case,activity,time\n1,Open,2024-01-05T09:00:00Z\n');
  const thread = nextThread();
  const app = await openBuiltApp(newFolder(), appData);
  const url = unwrap(await app.bridge.share(true))!;
  const count = async () => (await post(url, 'count', { dataset: 'live' })).body.count;
  await app.request('follow', { dataset: 'live', source: file });
  await expect.poll(count, PATIENTLY).toBe(1);

  await app.request('import', { dataset: 'chain', paths: [writeChain(newFolder(), 1, 3)] });
  const waiting = app.request('stream', { dataset: 'chain', query: { type: 'evm', fromBlock: 9 } });
  await app.request('jobs');
  await (await thread).terminate();
  expect(await waiting).toEqual({
    error: { code: 'INTERNAL', message: expect.stringContaining('engine has stopped') },
  });

  appendFileSync(file, '1,Close,2024-01-05T10:00:00Z\n');
  await expect.poll(count, PATIENTLY).toBe(2);
  expect(await app.quit()).toBe(0);
  expect(app.electron.errorBoxes).toEqual([]);
  await expect.poll(listensOnTcp, PATIENTLY).toBe(false);
});

test('a window that is closed while its page loads is not shown again', async () => {
  const electron = await startBuiltApp(newFolder(), appData, () =>
    vi.spyOn(WindowDouble.prototype, 'loadURL').mockResolvedValue(),
  );
  const window = await vi.waitUntil(() => electron.windows[0], PATIENTLY);
  window.close();
  window.webContents.emit('did-stop-loading');
  expect([window.visible, await electron.exited]).toEqual([false, 0]);
});

test('an engine that keeps dying ends the app with a dialog', async () => {
  vi.spyOn(console, 'error').mockImplementation(() => {});
  vi.spyOn(performance, 'now').mockReturnValue(0);
  let thread = nextThread();
  const app = await openBuiltApp(newFolder(), appData);
  for (let death = 0; death < 4; death++) {
    const dying = await thread;
    expect(await app.request('datasets')).toEqual({ result: { datasets: [] } });
    thread = nextThread();
    await dying.terminate();
  }
  expect(await app.electron.exited).toBe(1);
  expect(app.electron.errorBoxes).toEqual([expect.stringContaining('keeps stopping')]);
});

import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Worker } from 'node:worker_threads';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { CONTENT_SECURITY_POLICY } from '../../src/shared/bridge';
import { runCli, runJson, startServer } from '../support/cli';
import { openBuiltApp, startBuiltApp } from './electron-double/built-app';
import { FileOnDisk } from './electron-double/preload';
import { emitPreventable } from './electron-double/window';
import { blockHash, LONG_CHAIN, PATIENTLY, post, scratchFolders, writeChain } from './fixtures';

const newFolder = scratchFolders();
const appData = newFolder();
const longChain = writeChain(newFolder(), 1, LONG_CHAIN);

describe('the built app, in the Electron double', () => {
  const store = newFolder();
  let app: Awaited<ReturnType<typeof openBuiltApp>>;
  beforeAll(async () => {
    app = await openBuiltApp(store, appData);
    await app.request('import', { dataset: 'chain', paths: [writeChain(newFolder(), 1, 30)] });
  });
  afterAll(() => app.quit());

  test('exposes the bridge and nothing else, has a menu, and opens no port', () => {
    expect(Object.keys(app.window.pageGlobals)).toEqual(['wakeline']);
    expect(Object.keys(app.bridge).sort()).toEqual([
      'abort',
      'choosePaths',
      'chooseSavePath',
      'onCommand',
      'pathOf',
      'request',
      'share',
      'sharedUrl',
    ]);
    expect(app.electron.menu?.items).toContainEqual({ role: 'editMenu' });
    expect(process.getActiveResourcesInfo()).not.toContain('TCPServerWrap');
  });

  test('answers the page and the CLI from one engine', async () => {
    const { result } = await app.request('resolve', { text: blockHash(7) });
    expect(result.matches).toMatchObject([{ dataset: 'chain', kind: 'block', blockNumber: 7 }]);
    expect(await runJson(['resolve', blockHash(7)], { store })).toEqual(result);
  });

  test('gives the same errors as the CLI and HTTP', async () => {
    const server = await startServer(store);
    const missing = join(newFolder(), 'missing.json');
    const cases: [string, string[], object][] = [
      ['NOT_FOUND', ['count', 'nothing'], { dataset: 'nothing' }],
      ['BAD_QUERY', ['count', 'chain', 'adress:1'], { dataset: 'chain', query: 'adress:1' }],
      ['BAD_REQUEST', ['stats', 'a b'], { dataset: 'a b' }],
      ['BAD_CURSOR', ['events', 'chain', '--cursor', '?'], { dataset: 'chain', cursor: '?' }],
      ['BAD_FILE', ['import', 'chain', missing], { dataset: 'chain', paths: [missing] }],
    ];
    try {
      for (const [code, args, params] of cases) {
        const atDesktop = await app.request(args[0], params);
        expect(atDesktop.error.code).toBe(code);
        expect((await post(server.url, args[0], params)).body).toEqual(atDesktop);
        expect(JSON.parse((await runCli([...args, '--json'], { store })).stdout)).toEqual(atDesktop);
      }
    } finally {
      await server.stop();
    }
  });

  test.each([
    ['aborts a request by its id', async () => app.bridge.abort(1)],
    ['aborts what a reloaded page left running', () => app.window.loadURL(app.window.url)],
  ])('%s', async (_name, interrupt) => {
    const importing = app.bridge.request(1, 'import', { dataset: 'long', paths: [longChain], job: 'a' });
    await expect.poll(async () => (await app.request('jobs')).result.jobs, PATIENTLY).toHaveLength(1);
    await interrupt();
    expect(await importing).toMatchObject({ error: { code: 'CANCELLED' } });
  });

  test('serves the page and its assets under the policy', async () => {
    const page = await app.electron.fetch(app.window.url);
    expect(page.headers.get('content-security-policy')).toBe(CONTENT_SECURITY_POLICY);
    expect(page.headers.get('content-type')).toMatch(/^text\/html/);

    const assets = Array.from((await page.text()).matchAll(/(?:src|href)="(.+?)"/g), ([, url]) => url);
    const types: (string | null)[] = [];
    for (const asset of assets) {
      const response = await app.electron.fetch(new URL(asset, app.window.url).href);
      expect(response.status).toBe(200);
      types.push(response.headers.get('content-type'));
    }
    expect(types).toContain('text/javascript; charset=utf-8');
    expect(types).not.toContain('application/octet-stream');
  });

  test.each(['app/..%2Fmain%2Fcli.js', 'app/%2E%2E/main/cli.js', 'app/%', 'app/%00', 'other/index.html'])(
    'serves nothing for %s',
    async (path) => expect((await app.electron.fetch(`wakeline://${path}`)).status).toBe(404),
  );

  test('takes requests only from the top frame of its own page', async () => {
    const { webContents: sender, url } = app.window;
    const invoke = (event: object) => app.electron.invoke(event, 'wakeline:request', 2, 'jobs', {});
    expect(await invoke({ sender, senderFrame: { url: `${url}#/chain`, parent: null } })).toHaveProperty(
      'result',
    );
    for (const event of [
      { sender, senderFrame: { url: 'https://example.invalid/', parent: null } },
      { sender, senderFrame: { url, parent: {} } },
      { sender, senderFrame: null },
      { sender: {}, senderFrame: { url, parent: null } },
    ]) {
      await expect(invoke(event)).rejects.toThrow('Only the explorer');
    }
  });

  test('denies navigation, new windows and every permission but copying', async () => {
    const page = app.window.webContents;
    expect(emitPreventable(page, 'will-navigate', { url: 'file:///dropped.json' })).toBe(false);
    expect(page.onWindowOpen({ url: 'https://example.invalid/' })).toEqual({ action: 'deny' });
    for (const name of ['media', 'clipboard-read', 'clipboard-sanitized-write']) {
      const granted = await new Promise((answer) =>
        app.electron.session.requestPermission(page, name, answer),
      );
      expect(granted).toBe(name === 'clipboard-sanitized-write');
      expect(app.electron.session.checkPermission(page, name)).toBe(granted);
    }
  });

  test('finds paths by dialog and by dropped file', async () => {
    expect(await app.bridge.choosePaths('files')).toEqual([]);
    app.electron.chosenPaths = ['/data/blocks'];
    expect(await app.bridge.choosePaths('folder')).toEqual(['/data/blocks']);
    expect(app.electron.openDialogs.map(({ properties }) => properties?.[0])).toEqual([
      'openFile',
      'openDirectory',
    ]);
    expect(app.bridge.pathOf(new FileOnDisk('/data/a.json'))).toBe('/data/a.json');
    expect(app.bridge.pathOf(new File([], 'in-memory'))).toBe('');
  });

  test('exports to the path that the save dialog gives', async () => {
    app.electron.chosenPaths = [];
    expect(await app.bridge.chooseSavePath('../chain.png')).toBeNull();
    expect(app.electron.saveDialogs).toMatchObject([
      { defaultPath: 'chain.png', filters: [{ extensions: ['png'] }] },
    ]);
    app.electron.chosenPaths = [join(newFolder(), 'map.png')];
    const path = await app.bridge.chooseSavePath('chain.png');
    expect(await app.request('export', { dataset: 'chain', path })).toMatchObject({
      result: { path: app.electron.chosenPaths[0], format: 'png', events: 60 },
    });
  });

  test('runs once for each store', async () => {
    app.window.minimized = true;
    const second = await startBuiltApp(store, appData);
    expect(await second.exited).toBe(0);
    expect(second.windows).toEqual([]);
    expect(app.window).toMatchObject({ minimized: false, focused: true });

    const other = await openBuiltApp(newFolder(), appData);
    expect(await other.request('datasets')).toEqual({ result: { datasets: [] } });
    await other.quit();
  });
});

test('closing the window cancels its work and ends the engine before the app exits', async () => {
  const store = newFolder();
  const started = once(process, 'worker') as Promise<[Worker]>;
  const app = await openBuiltApp(store, appData);
  const engineExit = once((await started)[0], 'exit');
  void app.request('import', { dataset: 'long', paths: [longChain], job: 'a' });
  await expect.poll(async () => (await app.request('jobs')).result.jobs, PATIENTLY).toHaveLength(1);

  expect(await Promise.race([app.quit().then(() => 'the app exited first'), engineExit])).toEqual([0]);
  expect(await app.electron.exited).toBe(0);
  expect(await runJson(['datasets'], { store })).toEqual({ datasets: [] });
});

test('a store that cannot be opened gets a dialog that names it', async () => {
  const notAFolder = join(newFolder(), 'file');
  writeFileSync(notAFolder, '');
  const electron = await startBuiltApp(notAFolder, appData);
  expect(await electron.exited).toBe(1);
  expect(electron.errorBoxes).toEqual([expect.stringContaining(notAFolder)]);
});

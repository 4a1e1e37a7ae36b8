import { cpSync, existsSync, mkdirSync, readdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { runCli, startCli, type CliOptions } from '../support/cli';
import { post, scratchFolders } from './fixtures';

const newFolder = scratchFolders();
const ROOT = join(import.meta.dirname, '../..');
const DESKTOP = { WAKELINE_NO_ELECTRON: undefined, DISPLAY: ':99', SSH_CONNECTION: undefined };
const HEADLESS = { ...DESKTOP, DISPLAY: undefined, WAYLAND_DISPLAY: undefined, SSH_CONNECTION: 'remote' };

/** A copy of the built app whose `electron` package, if it has one, is only this install script. */
function copyOfApp(installScript?: string) {
  const root = newFolder();
  for (const name of ['out', 'package.json']) cpSync(join(ROOT, name), join(root, name), { recursive: true });
  mkdirSync(join(root, 'node_modules'));
  for (const name of readdirSync(join(ROOT, 'node_modules')).filter((name) => name !== 'electron')) {
    symlinkSync(join(ROOT, 'node_modules', name), join(root, 'node_modules', name), 'junction');
  }
  const electron = join(root, 'node_modules/electron');
  if (installScript !== undefined) {
    mkdirSync(electron);
    writeFileSync(join(electron, 'package.json'), '{}');
    writeFileSync(join(electron, 'install.js'), installScript);
  }
  return { root, electron, bin: join(root, 'out/main/cli.js') };
}

/** Options for launching with a script in place of Electron's binary. */
function withStandIn(script: string) {
  const { root, bin } = copyOfApp('');
  const dist = newFolder();
  writeFileSync(join(dist, 'electron'), `#!${process.execPath}\n${script}`, { mode: 0o755 });
  return { root, bin, store: newFolder(), env: { ...DESKTOP, ELECTRON_OVERRIDE_DIST_PATH: dist } };
}

async function expectFallback(reason: RegExp, options: Omit<CliOptions, 'store'>) {
  const launcher = startCli([], { store: newFolder(), ...options });
  const url = await launcher.printed('stdout', /^.*(?=\n)/);
  const reply = await post(url, 'datasets').finally(() => launcher.stop('SIGINT'));
  const { status, stderr } = await launcher.finished;
  expect(reply.body).toEqual({ datasets: [] });
  expect(stderr.trimEnd().split('\n')).toEqual([expect.stringMatching(reason)]);
  expect(status).toBe(0);
}

describe('the launcher says why and serves the explorer', () => {
  test('when told not to use Electron', () => expectFallback(/WAKELINE_NO_ELECTRON/, {}));

  test('with no display, before it would fetch anything', async () => {
    const { bin, electron } = copyOfApp('require("fs").writeFileSync(__dirname + "/fetched", "")');
    await expectFallback(/no display/, { bin, env: { ...HEADLESS, ELECTRON_OVERRIDE_DIST_PATH: undefined } });
    expect(existsSync(join(electron, 'fetched'))).toBe(false);
  });

  test('without the package', () =>
    expectFallback(/not installed/, { bin: copyOfApp().bin, env: { ...DESKTOP, NODE_PATH: undefined } }));

  test('when fetching fails', () =>
    expectFallback(/could not be downloaded/, {
      bin: copyOfApp('throw new Error("offline")').bin,
      env: { ...DESKTOP, ELECTRON_OVERRIDE_DIST_PATH: undefined },
    }));

  test('without the binary', () =>
    expectFallback(/no Electron binary/, { env: { ...DESKTOP, ELECTRON_OVERRIDE_DIST_PATH: newFolder() } }));

  test('when the binary aborts', () =>
    expectFallback(
      /start-up .*FATAL: no usable sandbox/,
      withStandIn('console.error("noise\\nFATAL: no usable sandbox\\nnoise"); process.exit(133)'),
    ));
});

test('the launcher gives the binary the app and the store, and ends with it', async () => {
  const options = withStandIn(`
    const { WAKELINE_STORE: store, ELECTRON_RUN_AS_NODE: asNode } = process.env;
    console.log(JSON.stringify({ args: process.argv.slice(2), store, asNode }));`);
  const { status, stdout } = await runCli(['--store', 'named'], {
    ...options,
    cwd: options.root,
    env: { ...options.env, ELECTRON_RUN_AS_NODE: '1' },
  });
  expect(JSON.parse(stdout)).toEqual({
    args: process.getuid?.() === 0 ? [options.root, '--no-sandbox'] : [options.root],
    store: join(options.root, 'named'),
  });
  expect(status).toBe(0);
});

test('stopping the launcher stops the binary, and serves nothing', async () => {
  const launcher = startCli([], withStandIn('console.log("up"); setInterval(() => {}, 1000);'));
  await launcher.printed('stdout', /up/);
  expect(await launcher.stop()).toEqual({ status: 0, stdout: 'up\n', stderr: '' });
});

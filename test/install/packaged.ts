import assert from 'node:assert/strict';
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { extractAll } from '@electron/asar';
import { build, DIR_TARGET, Platform } from 'electron-builder';
import config from '../../electron-builder.json';
import { loadDependencies } from './imports';
import { tryWakeline } from './try';

const ENTRIES = ['main/engine-thread.js', 'main/task-worker.js', 'preload/index.cjs', 'renderer/icon.png'];
const FONT = 'node_modules/dejavu-fonts-ttf/ttf/DejaVuSans.ttf';

const filesIn = (folder: string) => readdirSync(folder, { recursive: true, encoding: 'utf8' });

/** Packs the app around an empty file in place of Electron, and runs what was packed under Node. */
export async function checkPackagedApp(projectDir: string, folder: string) {
  const [electronDist, output, app] = ['electron', 'dist', 'app'].map((name) => join(folder, name));
  mkdirSync(join(electronDist, 'locales'), { recursive: true });
  for (const name of ['electron', 'locales/en-US.pak']) writeFileSync(join(electronDist, name), '');
  // Fuses are bytes of the real binary.
  const file = join(folder, 'electron-builder.json');
  writeFileSync(
    file,
    JSON.stringify({ ...config, electronDist, electronFuses: null, directories: { output } }),
  );
  await build({ projectDir, config: file, targets: Platform.LINUX.createTarget(DIR_TARGET) });

  const built = readdirSync(output).find((name) => name.endsWith('-unpacked'))!;
  const archive = join(output, built, 'resources/app.asar');
  extractAll(archive, app);
  const { main } = JSON.parse(readFileSync(join(app, 'package.json'), 'utf8'));
  for (const entry of [main, ...ENTRIES.map((path) => `out/${path}`)])
    assert.ok(existsSync(join(app, entry)), entry);
  for (const name of ['react', 'typescript', '@typescript'])
    assert.ok(
      !existsSync(join(app, 'node_modules', name)),
      `${name} is packed, and only development needs it`,
    );

  const native = filesIn(app).filter((path) => path.endsWith('.node'));
  assert.match(native.join(), /resvg.*classic-level|classic-level.*resvg/);
  for (const path of [...native, FONT]) assert.ok(existsSync(join(`${archive}.unpacked`, path)), path);
  assert.ok(!existsSync(join(`${archive}.unpacked`, 'out')), 'code is outside the integrity check');

  loadDependencies(app);
  await tryWakeline(join(app, 'out/main/cli.js'), join(folder, 'work'));
}

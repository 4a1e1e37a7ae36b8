import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolders } from './fixtures';

const newFolder = scratchFolders();

const BUILD = `
  const fs = require('fs');
  if (fs.existsSync('src/broken')) process.exit(1);
  console.log('chatter');
  for (const path of ['out/main/cli.js', 'out/preload/index.cjs', 'out/renderer/index.html']) {
    fs.mkdirSync(require('path').dirname(path), { recursive: true });
    fs.writeFileSync(path, '');
  }`;

/** A project for real npm, whose one dependency is a folder inside it. */
function tinyProject() {
  const root = newFolder();
  const write = (path: string, text: string) => {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  };
  const run = (command: string) => spawnSync(command, { cwd: root, shell: true, encoding: 'utf8' });
  const scripts = { build: 'node build.cjs' };
  write(
    'package.json',
    JSON.stringify({ type: 'module', scripts, dependencies: { library: 'file:library' } }),
  );
  write('build.cjs', BUILD);
  write('src/a.ts', '');
  write('library/package.json', JSON.stringify({ name: 'library', version: '1.0.0' }));
  run('npm install --package-lock-only --offline');
  cpSync(join(import.meta.dirname, '../../scripts/prepare.js'), join(root, 'scripts/prepare.js'));
  return { root, write, prepare: () => run('node scripts/prepare.js') };
}

test('prepare does only what is needed, and keeps off stdout', () => {
  const { root, write, prepare } = tinyProject();
  const steps = () => {
    const { status, stdout, stderr } = prepare();
    expect([status, stdout]).toEqual([0, '']);
    return stderr.match(/Installing|Building/g) ?? [];
  };
  expect(steps()).toEqual(['Installing', 'Building']);
  expect(steps()).toEqual([]);

  rmSync(join(root, 'src/a.ts'));
  expect(steps()).toEqual(['Building']);

  write('node_modules/.package-lock.json', JSON.stringify({ packages: { library: { version: '0.9.0' } } }));
  expect(steps()).toEqual(['Installing']);

  write('src/broken', '');
  expect(prepare()).toMatchObject({ status: 1, stdout: '' });
});

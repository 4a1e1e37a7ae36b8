// Only the configuration is checked, since packaging would download Electron.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { validateConfiguration } from 'app-builder-lib/out/util/config/config.js';
import { expect, test } from 'vitest';
import config from '../../electron-builder.json';
import lock from '../../package-lock.json';

const ROOT = join(import.meta.dirname, '../..');
const validate = (given: object) => validateConfiguration(given, { isEnabled: false } as never);
const isUnpacked = (path: string) =>
  config.asarUnpack.some((pattern) => path === pattern || path.startsWith(pattern.replace(/\*\*$/, '')));

test('the configuration fits electron-builder’s schema, which refuses a misspelt fuse', async () => {
  await expect(validate(config)).resolves.toBeUndefined();
  await expect(validate({ ...config, electronFuses: { runAsNod: false } })).rejects.toThrow(/electronFuses/);
});

test('every native module of the app is outside the archive, and none is compiled', () => {
  const native = Object.entries(lock.packages)
    .filter(([folder, entry]) => folder && !('dev' in entry) && existsSync(join(ROOT, folder)))
    .flatMap(([folder]) =>
      readdirSync(join(ROOT, folder), { recursive: true, encoding: 'utf8' })
        .filter((file) => file.endsWith('.node'))
        .map((file) => `${folder}/${file}`),
    );
  expect(native.join()).toContain('classic-level');
  expect(native.filter((file) => !isUnpacked(file))).toEqual([]);
  expect(config.npmRebuild).toBe(false);
});

test.each([
  ['out/main/index.js', false],
  ['out/main/engine-thread.js', false],
  ['node_modules/piscina/dist/worker.js', false],
  ['node_modules/dejavu-fonts-ttf/ttf/DejaVuSans.ttf', true],
])('%s is outside the archive and its integrity check only if native code reads it', (file, isOutside) => {
  expect([existsSync(join(ROOT, file)), isUnpacked(file)]).toEqual([true, isOutside]);
});

test('the icon is large enough for every platform', () => {
  const png = readFileSync(join(ROOT, config.icon));
  expect([png.toString('latin1', 1, 4), png.readUInt32BE(16), png.readUInt32BE(20)]).toEqual([
    'PNG',
    1024,
    1024,
  ]);
});

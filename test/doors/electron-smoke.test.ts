import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { _electron } from 'playwright-core';
import { expect, test } from 'vitest';
import { runJson } from '../support/cli';
import { scratchFolders } from './fixtures';

const newFolder = scratchFolders();
const ROOT = join(import.meta.dirname, '../..');
const PACKAGE = join(ROOT, 'node_modules/electron');

/** Found by hand, because importing the package would download the binary. */
function installedBinary(): string | undefined {
  const nameFile = join(PACKAGE, 'path.txt');
  return existsSync(nameFile) ? join(PACKAGE, 'dist', readFileSync(nameFile, 'utf8')) : undefined;
}

test('real Electron opens the explorer and resolves a pasted hash', async ({ skip }) => {
  const executablePath = installedBinary();
  skip(!executablePath, "needs Electron's binary: run npx install-electron");
  const { DISPLAY, WAYLAND_DISPLAY } = process.env;
  skip(process.platform === 'linux' && !DISPLAY && !WAYLAND_DISPLAY, 'needs a display: run under xvfb-run');

  const store = newFolder();
  const { hash } = await runJson(['demo'], { store });
  const { matches } = await runJson(['resolve', hash], { store });
  const app = await _electron.launch({
    executablePath,
    args: [ROOT, ...(process.getuid?.() === 0 ? ['--no-sandbox'] : [])],
    env: { ...process.env, WAKELINE_STORE: store, XDG_CONFIG_HOME: newFolder() },
  });
  try {
    const page = await app.firstWindow();
    await page.getByRole('searchbox').fill(hash);
    await page.keyboard.press('Enter');
    await page.waitForURL((url) => url.hash.includes(String(matches[0].blockNumber)));
    expect(page.url()).toMatch(/^wakeline:\/\/app\//);
    expect(await page.evaluate('[typeof wakeline, typeof require]')).toEqual(['object', 'undefined']);
  } finally {
    await app.close();
  }
});

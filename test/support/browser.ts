import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import axe from 'axe-core';
import type { Page } from 'playwright-core';
import { expect } from 'vitest';
import { hasChromium, launchChromium } from './chromium';
import { startServer } from './cli';

const SCREENSHOTS = join(import.meta.dirname, '../../test-results');

export { hasChromium };
if (!hasChromium) console.warn('Skipping the browser tests: put chromium on PATH, or set WAKELINE_CHROMIUM.');

export interface Explorer {
  page: Page;
  url: string;
  store: string;
  /** For the test's own files. It is removed on closing. */
  folder: string;
  /**
   * Fails on any console error, uncaught error, CSP violation or outside request since the last call.
   * Chromium logs every HTTP refusal as an error, so a test names the status of those it has provoked.
   */
  expectNoProblems(...provokedStatuses: number[]): void;
  /** Asks the API directly, past the page. Throws unless it succeeds. */
  api(method: string, params: object): Promise<ReturnType<typeof JSON.parse>>;
  /** Writes a file into `folder`, and returns its path. */
  fileOf(name: string, lines: string[]): Promise<string>;
  /** Through the clipboard, into whatever has the focus. */
  paste(text: string): Promise<void>;
  /** Fails on any serious or critical finding of axe in what is on show, in either theme. */
  expectAccessible(): Promise<void>;
  screenshot(name: string): Promise<void>;
  close(): Promise<void>;
}

/** The built app on an empty store of its own, served by the CLI and shown in Chromium. */
export async function openExplorer(): Promise<Explorer> {
  const folder = await mkdtemp(join(tmpdir(), 'wakeline-explorer-'));
  const store = join(folder, 'store');
  const server = await startServer(store);
  const browser = await launchChromium().catch(async (error: unknown) => {
    await server.stop();
    throw error;
  });
  const context = await browser.newContext({
    viewport: { width: 1280, height: 800 },
    permissions: ['clipboard-read', 'clipboard-write'],
  });
  const page = await context.newPage();
  const problems = await watchForProblems(page, server.url);
  await page.goto(`${server.url}/`);

  return {
    page,
    url: server.url,
    store,
    folder,
    expectNoProblems(...provokedStatuses) {
      const isProvoked = (problem: string) =>
        provokedStatuses.some((status) => problem.includes(`responded with a status of ${status}`));
      expect(problems.splice(0).filter((problem) => !isProvoked(problem))).toEqual([]);
    },
    async api(method, params) {
      const reply = await fetch(`${server.url}/api/${method}`, {
        method: 'POST',
        headers: { 'content-type': 'application/json' },
        body: JSON.stringify(params),
      });
      if (!reply.ok) throw new Error(await reply.text());
      return reply.json();
    },
    async fileOf(name, lines) {
      const path = join(folder, name);
      await writeFile(path, `${lines.join('\n')}\n`);
      return path;
    },
    async paste(text) {
      await page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
      await page.keyboard.press('ControlOrMeta+V');
    },
    async expectAccessible() {
      await page.locator('[aria-busy=true], .state.loading').first().waitFor({ state: 'detached' });
      if (!(await page.evaluate(() => 'axe' in window))) await page.evaluate(axe.source);
      for (const colorScheme of ['dark', 'light'] as const) {
        await page.emulateMedia({ colorScheme });
        // Only colours differ between the themes.
        const rules = colorScheme === 'dark' ? { runOnly: ['color-contrast'] } : {};
        const { violations } = await page.evaluate(
          (options) => window.axe.run({ ...options, resultTypes: ['violations'] }),
          rules,
        );
        const serious = violations
          .filter(({ impact }) => impact === 'serious' || impact === 'critical')
          .map(({ id, nodes }) => `${colorScheme} ${id}: ${nodes[0].html} ${nodes[0].failureSummary}`);
        expect(serious).toEqual([]);
      }
    },
    async screenshot(name) {
      await page.screenshot({ path: join(SCREENSHOTS, `${name}.png`), caret: 'initial' });
    },
    async close() {
      await browser.close();
      await server.stop();
      await rm(folder, { recursive: true, force: true });
    },
  };
}

async function watchForProblems(page: Page, baseUrl: string): Promise<string[]> {
  const problems: string[] = [];
  page.on('console', (message) => message.type() === 'error' && problems.push(message.text()));
  page.on('pageerror', (error) => problems.push(error.message));
  page.on(
    'request',
    (request) => request.url().startsWith(baseUrl) || problems.push(`Requested ${request.url()}`),
  );
  // A violation that the page catches, such as a probe for eval, is not logged by itself.
  await page.addInitScript(() => {
    addEventListener('securitypolicyviolation', (event) => {
      console.error(`CSP violation: ${event.violatedDirective} ${event.blockedURI}`);
    });
  });
  return problems;
}

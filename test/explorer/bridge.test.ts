import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { afterEach, beforeEach, describe, expect, test } from 'vitest';
import { hasChromium, openExplorer, type Explorer } from '../support/browser';
import { logLine } from './logs';
import { applyFilter, expectMatching, expectText, PATIENCE, press } from './steps';

interface Sent {
  id: number;
  method: string;
  params: { query?: string; job?: string; dataset?: string; paths?: unknown[] };
}

// The bridge is a stand-in that relays to the real server: this tests the page's side of it, not Electron.
describe.skipIf(!hasChromium)('with a desktop bridge', () => {
  let explorer: Explorer;
  let file: string;
  let sent: Sent[];
  let aborted: number[];
  let ownRequests: string[];
  /** Answers a request in place of the server. */
  let intercept: (request: Sent) => unknown;

  beforeEach(async () => {
    explorer = await openExplorer();
    const { page, url, folder } = explorer;
    file = join(folder, 'chosen.ndjson');
    await writeFile(file, `${logLine(1)}\n${logLine(2)}\n`);
    [sent, aborted, ownRequests, intercept] = [[], [], [], () => undefined];

    async function relay({ method, params }: Sent) {
      const headers = { 'content-type': 'application/json' };
      const response = await fetch(`${url}/api/${method}`, {
        method: 'POST',
        headers,
        body: JSON.stringify(params),
      });
      return response.ok ? { result: await response.json() } : response.json();
    }
    await page.exposeFunction('request', (id: number, method: string, params: Sent['params']) => {
      sent.push({ id, method, params });
      return intercept({ id, method, params }) ?? relay({ id, method, params });
    });
    await page.exposeFunction('abort', (id: number) => aborted.push(id));
    await page.addInitScript((path) => {
      const { request, abort } = window as unknown as Record<string, unknown>;
      Object.assign(window, {
        wakeline: {
          request,
          abort,
          choosePaths: async () => [path],
          chooseSavePath: async (name: string) => `${path}.${name}`,
          pathOf: () => path,
          onCommand: () => () => {},
          sharedUrl: async () => null,
        },
      });
    }, file);
    await page.reload();
    page.on('request', (request) => request.method() === 'POST' && ownRequests.push(request.url()));
  });
  afterEach(async () => {
    await explorer.close();
    explorer.expectNoProblems();
  });

  async function importChosenFile(): Promise<void> {
    for (const name of ['Import files', 'Choose files', 'Start import']) {
      await explorer.page.getByRole('button', { name }).click();
    }
  }

  test('imports by path, and aborts a request that a new filter has replaced', async () => {
    const { page } = explorer;
    await importChosenFile();
    await page.getByRole('button', { name: 'Open dataset' }).click();
    await expectMatching(page, 2);
    expect(sent.find(({ method }) => method === 'import')?.params.paths).toEqual([file]);

    const isStuck = ({ method, params }: Sent) => method === 'count' && params.query === 'block:9';
    intercept = (request) => (isStuck(request) ? new Promise(() => {}) : undefined);
    await applyFilter(page, 'block:9');
    await expect.poll(() => sent.some(isStuck), PATIENCE).toBe(true);
    await applyFilter(page, 'block:1');
    await expectMatching(page, 1);
    expect(aborted).toContain(sent.find(isStuck)?.id);
    expect(ownRequests).toEqual([]);
  });

  test('exports to the path that the save dialog gives', async () => {
    const { page } = explorer;
    await importChosenFile();
    for (const name of ['Open dataset', 'Export', 'JSON Lines']) await press(page, name);
    await expectText(page.getByRole('dialog'), `Exported ${file}.chosen.jsonl`);
    expect((await readFile(`${file}.chosen.jsonl`, 'utf8')).trim().split('\n')).toHaveLength(2);
  });

  test('shows the progress of its own job, and cancels it', async () => {
    const { page } = explorer;
    let job: string | undefined;
    let endImport = (_outcome: unknown) => {};
    intercept = ({ method, params }) => {
      if (method === 'import') {
        job = params.job;
        return new Promise((resolve) => (endImport = resolve));
      }
      if (method === 'cancel' && params.job === job) endImport({ error: { code: 'CANCELLED', message: '' } });
      const jobs = [
        { job: 'another', dataset: 'other', phase: 'reading', progress: 0.9 },
        { job, dataset: 'chosen', phase: 'merging', progress: 0.25 },
      ];
      return method === 'jobs' ? { result: { jobs } } : undefined;
    };

    await importChosenFile();
    await expectText(page.getByRole('dialog'), /Merging.*25%/s);
    await explorer.screenshot('import-progress');
    await page.getByRole('button', { name: 'Cancel import' }).click();
    await expectText(page.getByRole('dialog'), 'The import was cancelled');
  });
});

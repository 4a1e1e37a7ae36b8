// npx tsx bench/explorer.ts [--events N] [--seed N], after a build. Times are taken in the page, up to a painted frame.
import assert from 'node:assert/strict';
import { mkdtempSync, rmSync } from 'node:fs';
import { availableParallelism, cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import type { Browser, Page } from 'playwright-core';
import { launchChromium } from '../test/support/chromium';
import { runJson, startServer } from '../test/support/cli';
import { httpClient, type Client } from './doors';
import { generateLogs, type GeneratedLogs } from './generate';
import { BUSY, ROW, timeUntil, VIEWPORT } from './painted';

const DATASET = 'bench';
const ROUNDS = 12;
const SCROLLED_FRAMES = 600;
const PIXELS_PER_FRAME = 60;

function report(work: string, times: number[], target: string): void {
  const sorted = times.toSorted((a, b) => a - b);
  const at = (share: number): string => `${sorted[Math.ceil(share * sorted.length) - 1].toFixed(1)} ms`;
  console.log(`| ${work} | ${at(0.5)} | ${at(0.95)} | ${at(1)} | ${target} |`);
}

async function firstScreens(browser: Browser, url: string): Promise<number[]> {
  const times: number[] = [];
  for (let round = 0; round < 5; round++) {
    // Each page has a context, and so a cache, of its own.
    const page = await browser.newPage({ viewport: VIEWPORT });
    await page.goto(`${url}/#/${DATASET}/events`, { waitUntil: 'commit' });
    times.push(await timeUntil(page, [ROW, 'output:not(:empty)']));
    await page.close();
  }
  return times;
}

type Pasted = Record<'block' | 'transaction', string>;

async function hashesToPaste(client: Client, { transactionHashes }: GeneratedLogs): Promise<Pasted[]> {
  const pasted: Pasted[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    const [{ blockNumber }] = (await client('resolve', { text: transactionHashes[round] })).matches;
    const { block } = await client('block', { dataset: DATASET, number: blockNumber!, limit: 1 });
    pasted.push({ block: block.hash!, transaction: transactionHashes[ROUNDS + round] });
  }
  return pasted;
}

async function pastes(page: Page, pasted: Pasted[]): Promise<void> {
  const times = { block: [] as number[], transaction: [] as number[] };
  for (const hashes of pasted) {
    for (const kind of ['block', 'transaction'] as const) {
      times[kind].push(await timeUntil(page, [`.of-${kind} ${ROW}`], { paste: hashes[kind] }));
      assert.ok((await page.getByRole('main').innerText()).includes(hashes[kind]));
    }
  }
  report('Paste to block page, with transactions and events', times.block, '100 ms');
  report('Paste to transaction page', times.transaction, '100 ms');
}

async function filterChanges(page: Page, client: Client, logs: GeneratedLogs): Promise<void> {
  const views = [
    { name: 'table', tab: 'events', drawn: ROW },
    // The top values beside the chart are a second query, which is asked once the chart is there.
    { name: 'chart', tab: 'days', drawn: 'figure svg', busy: `${BUSY}:not(.breakdown *)` },
    { name: 'chart, top values', tab: 'days', drawn: 'figure svg' },
  ];
  const filters = {
    'rare contract': (index: number) => `address:${logs.rareAddresses[index]}`,
    'busy contract': (index: number) => `address:${logs.busyAddresses[index]}`,
    type: (index: number) => `type:${logs.types[index]}`,
    'busy contract less a type': (index: number) =>
      `address:${logs.busyAddresses[index]} -type:${logs.types[index + 1]}`,
  };
  for (const [place, { name, tab, drawn, busy }] of views.entries()) {
    await timeUntil(page, [drawn], { route: `#/${DATASET}/${tab}` });
    for (const [what, queryOf] of Object.entries(filters)) {
      const times: number[] = [];
      for (let round = 0; round < ROUNDS; round++) {
        // No query is asked twice, so no answer comes from a cache.
        const query = queryOf(round * views.length + place);
        const route = `#/${DATASET}/${tab}?q=${encodeURIComponent(query)}`;
        const chips = query.split(' ').map((term) => `[aria-label="Remove ${term}"]`);
        times.push(await timeUntil(page, [...chips, drawn], { route }, busy));
        await timeUntil(page, [drawn]);
        const { count } = await client('count', { dataset: DATASET, query });
        assert.equal(
          await page.locator('output strong').textContent(),
          `${count.toLocaleString('en-US')} of `,
        );
      }
      report(`Filter by ${what} to redrawn ${name} and count`, times, '200 ms');
    }
  }
}

async function scrolling(page: Page): Promise<number[]> {
  await timeUntil(page, [ROW], { route: `#/${DATASET}/events` });
  return page.getByRole('grid').evaluate(
    async (grid, [frames, step]) => {
      const stamps: number[] = [];
      while (stamps.length <= frames) {
        stamps.push(await new Promise(requestAnimationFrame));
        grid.scrollTop += step;
      }
      if (grid.scrollTop < 0.9 * frames * step)
        throw new Error('Loading did not keep up with the scrolling.');
      return stamps.slice(1).map((stamp, index) => stamp - stamps[index]);
    },
    [SCROLLED_FRAMES, PIXELS_PER_FRAME],
  );
}

async function measure(url: string, logs: GeneratedLogs, pasted: Pasted[], events: number): Promise<void> {
  const client = httpClient(url);
  const browser = await launchChromium();
  try {
    console.log(
      `${availableParallelism()} cores of ${cpus()[0].model}, Node ${process.version}, Chromium ${browser.version()}`,
      `\n\nThe explorer on ${events.toLocaleString('en-US')} generated events`,
      '\n\n| Work | Median | 95th percentile | Worst | Target |\n| --- | --: | --: | --: | --: |',
    );
    report('First screen, from a running server to rows and count', await firstScreens(browser, url), '1 s');
    const page = await browser.newPage({ viewport: VIEWPORT });
    await page.goto(`${url}/#/${DATASET}/events`);
    await timeUntil(page, [ROW]);
    await pastes(page, pasted);
    await filterChanges(page, client, logs);
    report(`Frame while scrolling ${PIXELS_PER_FRAME} pixels a frame`, await scrolling(page), '16.7 ms');
  } finally {
    await browser.close();
  }
}

const { values } = parseArgs({
  options: { events: { type: 'string', default: '10000000' }, seed: { type: 'string', default: '1' } },
});
const folder = mkdtempSync(join(tmpdir(), 'wakeline-bench-'));
try {
  const [file, store] = [join(folder, 'logs.ndjson'), join(folder, 'store')];
  const logs = generateLogs(file, Number(values.events), Number(values.seed));
  await runJson(['import', DATASET, file], { store });
  rmSync(file);
  await runJson(['compact', DATASET], { store });
  // Asked of another process, so that the one under test has none of these blocks in its cache.
  const scout = await startServer(store);
  const pasted = await hashesToPaste(httpClient(scout.url), logs).finally(() => scout.stop());
  const server = await startServer(store);
  await measure(server.url, logs, pasted, Number(values.events)).finally(() => server.stop());
} finally {
  rmSync(folder, { recursive: true, force: true });
}

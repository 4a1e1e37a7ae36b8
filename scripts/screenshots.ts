// npx tsx scripts/screenshots.ts, after a build. It draws the README's pictures from the demo chain.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { httpClient, type Client } from '../bench/doors';
import { launchChromium } from '../test/support/chromium';
import { startServer } from '../test/support/cli';

const DOCS = join(import.meta.dirname, '../docs');

/** Names the wrapped coin and the router that wraps it, as a user would. */
async function labelContracts(client: Client): Promise<string> {
  const most = async (field: string): Promise<string> =>
    (await client('topValues', { dataset: 'demo', query: 'type:Deposit', field, limit: 1 })).values[0].value;
  const coin = await most('address');
  const labels = [
    { address: coin, name: 'Wrapped coin', symbol: 'WDEMO', decimals: 18 },
    { address: await most('arg.dst'), name: 'Router' },
  ];
  await client('setLabels', { dataset: 'demo', labels });
  return coin;
}

async function save(page: Page, name: string): Promise<void> {
  await page.locator('[aria-busy=true], .state.loading').first().waitFor({ state: 'detached' });
  await page.mouse.move(0, 0);
  await page.screenshot({ path: join(DOCS, `${name}.png`), animations: 'disabled' });
}

async function draw(page: Page, url: string): Promise<void> {
  const client = httpClient(url);
  await client('demo', {});
  await client('compact', { dataset: 'demo' });
  const coin = await labelContracts(client);

  await page.goto(`${url}/#/demo/events?q=address:${coin} type:Transfer arg.value:>1WDEMO`);
  await page.getByRole('gridcell').first().click();
  await page.getByText('WDEMO', { exact: true }).first().waitFor();
  await save(page, 'events');

  await page.goto(`${url}/#/demo/days`);
  await page.getByRole('button', { name: /^Explain the jump/ }).click();
  await page.getByRole('complementary').getByRole('button', { name: 'Transfer' }).first().waitFor();
  await save(page, 'days');

  await page.emulateMedia({ colorScheme: 'dark' });
  await page.goto(`${url}/#/demo/graph`);
  await page
    .getByRole('figure')
    .getByRole('button', { name: /^Swap/ })
    .first()
    .waitFor({ state: 'attached' });
  await save(page, 'map');
}

const store = mkdtempSync(join(tmpdir(), 'wakeline-screenshots-'));
const server = await startServer(store);
try {
  const browser = await launchChromium();
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  await draw(page, server.url).finally(() => browser.close());
} finally {
  await server.stop();
  rmSync(store, { recursive: true, force: true });
}

import type { Page } from 'playwright-core';
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { hasChromium, openExplorer, type Explorer } from '../support/browser';
import { runJson } from '../support/cli';
import { hex, logLine } from './logs';
import {
  applyFilter,
  expectCount,
  expectMatching,
  expectText,
  filterBox,
  openTab,
  openUrl,
  startImport,
} from './steps';

describe.skipIf(!hasChromium)('bad and incomplete input', () => {
  let explorer: Explorer;
  let page: Page;

  async function importByCli(dataset: string, blocks: number[]): Promise<void> {
    const file = await explorer.fileOf('logs.ndjson', blocks.map(logLine));
    await runJson(['import', dataset, file], { store: explorer.store });
  }

  beforeAll(async () => {
    explorer = await openExplorer();
    page = explorer.page;
    await importByCli('bare', [100, 105]);
  });
  afterEach(() => explorer.expectNoProblems());
  afterAll(() => explorer?.close());

  test('a bad row is refused with its file and line, and can then be skipped', async () => {
    const bad = logLine(2).replace('"blockNumber":"0x2"', '"blockNumber":"soon"');
    const dialog = await startImport(page, 'rough', [
      await explorer.fileOf('<b>rough.ndjson', [logLine(1), bad, logLine(3)]),
    ]);
    await expectText(dialog.getByRole('alert'), /<b>rough\.ndjson\D+2\b/);
    await expectText(dialog.getByRole('alert'), 'skip bad rows under Options.');
    explorer.expectNoProblems(422);
    await explorer.screenshot('import-refused');

    await dialog.getByText('Options', { exact: true }).click();
    await dialog.getByLabel('Skip bad rows').check();
    await dialog.getByLabel('Blocks whose logs are complete').fill('1..1');
    await dialog.getByLabel('Chain id').fill('31337');
    await dialog.getByRole('button', { name: 'Start import' }).click();
    await expectText(dialog, '<b>rough.ndjson');
    await expectText(dialog.getByRole('note').last(), 'Blocks 1..1 are not marked as covered');
    await dialog.getByRole('button', { name: 'Open dataset' }).click();
    await expectMatching(page, 2);
    await expectText(page.getByRole('main'), 'Chain 31337');
  });

  test('a file dropped on the window is imported under its own name', async () => {
    const dataTransfer = await page.evaluateHandle((text) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], 'my logs.ndjson'));
      return transfer;
    }, logLine(500));
    await page.dispatchEvent('main', 'drop', { dataTransfer });
    await page.getByRole('button', { name: 'Start import' }).click();
    await expectText(page.getByRole('dialog'), 'Imported 1 file into my-logs');
    await page.keyboard.press('Escape');
    await expectCount(page.getByRole('dialog'), 0);
  });

  test('a bad query shows its message until it is corrected', async () => {
    await openUrl(page, '#/bare/events');
    await applyFilter(page, 'adress:0x1');
    await expectText(page.getByRole('alert'), 'Did you mean "address"?');
    expect(await filterBox(page).getAttribute('aria-invalid')).toBe('true');
    await explorer.screenshot('bad-query');

    await applyFilter(page, 'block:soon');
    await page.getByText('The filter has an error').waitFor();
    await expectText(page.getByRole('alert'), 'soon');

    await applyFilter(page, 'block:100');
    await expectMatching(page, 1);
    await expectCount(page.getByRole('alert'), 0);
    explorer.expectNoProblems(400);
  });

  test('missing blocks and missing dates are told apart from an empty answer', async () => {
    await openUrl(page, '#/bare/events?q=block:101..104');
    await expectText(page.getByRole('note'), 'Events may be missing in blocks 101–104');
    await expectText(page.getByRole('main'), 'The missing blocks may hold some');

    await applyFilter(page, '');
    await openTab(page, 'Events per day');
    await page.getByRole('heading', { name: '2 events without a date' }).waitFor();
  });

  test('search explains a miss, and offers a choice between datasets', async () => {
    const results = page.getByRole('region', { name: 'Search results' });
    await page.getByRole('searchbox').focus();
    await explorer.paste(hex(0x999, 64));
    await expectText(results, 'No stored block or transaction has this hash');

    await importByCli('twin', [105]);
    await explorer.paste(hex(1105, 64));
    await expectText(results, '2 matches');
    await results.getByRole('link', { name: 'twin' }).click();
    await expectText(page.getByRole('region', { name: 'Transaction details' }), hex(1105, 64));
    await expectText(page.getByRole('region', { name: 'Transaction details' }), /Time\s+unknown/);
    expect(page.url()).toContain('#/twin/tx/105-7');
  });

  test('an open view follows an import made from the command line', async () => {
    await importByCli('growing', [200]);
    await openUrl(page, '#/growing/events');
    await expectMatching(page, 1);
    await importByCli('growing', [201, 202]);
    await expectMatching(page, 3);
    await expectCount(page.getByRole('grid').getByRole('link', { name: '202', exact: true }), 1);
  });
});

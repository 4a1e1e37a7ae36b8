import { readdirSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, test } from 'vitest';
import { hasChromium, openExplorer, type Explorer } from '../support/browser';
import { ticketsCsv } from '../support/tickets';
import { expectText } from './steps';

describe.skipIf(!hasChromium)('the datasets view', () => {
  let explorer: Explorer;
  beforeAll(async () => {
    explorer = await openExplorer();
  });
  afterAll(() => explorer?.close());

  test('verifies a dataset, and drops its damaged segment', async () => {
    const { page, store } = explorer;
    const button = (name: string) => page.getByRole('button', { name, exact: true });
    const dataset = 'tickets';
    await explorer.api('import', { dataset, paths: [await explorer.fileOf('t.csv', [ticketsCsv(50)])] });
    await explorer.api('compact', { dataset });
    const segment = readdirSync(join(store, 'data')).find((name) => name.endsWith('.segment'))!;
    await page.goto(`${explorer.url}/#/`);
    await button('Verify tickets').click();
    truncateSync(join(store, 'data', segment), 10);
    await button('Verify').click();
    const dialog = page.getByRole('dialog');
    await expectText(dialog.getByRole('alert'), /is damaged: it has 10 bytes/);
    await explorer.screenshot('verify');
    await button('Drop 1 damaged segment').click();
    await expectText(dialog.getByRole('note').first(), /Its 50 events were dropped/);
  });
});

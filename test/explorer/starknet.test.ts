import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { pathsOf } from '../starknet/real-blocks';
import { hasChromium, openExplorer, type Explorer } from '../support/browser';
import { hasSharedData } from '../support/shared-data';
import { chips, eventRows, expectMatching, expectText, openTab, openUrl } from './steps';

describe.skipIf(!hasChromium || !hasSharedData)('a Starknet block', () => {
  let explorer: Explorer;
  beforeAll(async () => {
    explorer = await openExplorer();
    await explorer.api('import', { dataset: 'stark', paths: pathsOf('mainnet', 2800) });
  });
  afterAll(() => explorer?.close());

  test('has every page and view', async () => {
    const { page } = explorer;
    const query = 'type:Transfer';
    const [event] = (await explorer.api('events', { dataset: 'stark', query, limit: 1 })).events;
    await openUrl(page, '#/stark/events');
    await eventRows(page).getByRole('button', { name: 'Transfer', exact: true }).first().click();
    await expectText(chips(page), 'Event Transfer');
    await expectMatching(page, (await explorer.api('count', { dataset: 'stark', query })).count);
    for (const [tab, role] of [
      ['Events per day', 'figure'],
      ['Map', 'figure'],
      ['Variants', 'table'],
      ['Cases', 'table'],
    ] as const) {
      await openTab(page, tab);
      await page.getByRole(role).first().waitFor();
    }

    const padded = (felt: string) => `0x${felt.slice(2).padStart(64, '0')}`;
    const shown = { blockHash: 'Sequencer', transactionHash: 'Show as a case', address: 'Emitted' };
    for (const [field, text] of Object.entries(shown)) {
      await explorer.paste(padded(event[field]));
      await expectText(page.getByRole('main'), text);
      await expectText(page.getByRole('main'), event[field]);
      await eventRows(page).first().waitFor();
    }
    await explorer.paste(event.id);
    await expectText(page.getByRole('region', { name: 'Event details' }), event.keys[0]);
    expect(await page.getByRole('alert').count()).toBe(0);
    explorer.expectNoProblems();
  });
});

import type { Page } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { Anvil, calls } from '../support/anvil';
import { hasChromium, openExplorer, type Explorer } from '../support/browser';
import {
  chooseByKeyboard,
  eventRows,
  expectMatching,
  expectText,
  openUrl,
  PATIENCE,
  press,
  pressByKeyboard,
  tabTo,
} from './steps';

describe.skipIf(!hasChromium)('a local chain, while scripts run', () => {
  let explorer: Explorer;
  let page: Page;
  let anvil: Anvil;
  let vault: string;
  let router: string;

  beforeAll(async () => {
    [explorer, anvil] = await Promise.all([openExplorer(), Anvil.start()]);
    page = explorer.page;
    vault = await anvil.deploy();
    router = await anvil.deploy();
  });
  afterAll(() => Promise.all([explorer?.close(), anvil?.stop()]));

  test('the map shows how events flow between contracts, and grows by itself', async () => {
    const runScript = () => anvil.send(calls.approve(vault, router, 5), calls.transfer(router, vault, 5));
    await runScript();
    await pressByKeyboard(page.getByRole('button', { name: 'Choose a source' }));
    await tabTo(page.getByLabel('Node URL'));
    await page.keyboard.type(anvil.url);
    await page.keyboard.press('Enter');
    await expectMatching(page, 2);
    const labels = [
      { address: vault, name: 'Vault' },
      { address: router, name: 'Router' },
    ];
    await explorer.api('setLabels', { dataset: 'chain', labels });

    await pressByKeyboard(page.getByRole('link', { name: 'Map', exact: true }));
    await page.keyboard.press('p');
    await chooseByKeyboard(page, 'Case', 'Sender');
    await page.keyboard.press('Escape');
    await pressByKeyboard(page.getByRole('button', { name: 'By contract' }));
    const shapeNamed = (name: RegExp) => page.getByRole('figure').getByRole('button', { name });
    await shapeNamed(/^Vault → Router\D+1$/).waitFor({ state: 'attached' });

    await runScript();
    await shapeNamed(/^Vault → Router\D+2$/).waitFor({ state: 'attached' });
    await shapeNamed(/^Router → Vault\D+1$/).waitFor({ state: 'attached' });
    await explorer.expectAccessible();
    await explorer.screenshot('live-map');
    explorer.expectNoProblems();
  });

  test('new events leave a scrolled table and its selection as they are', async () => {
    await anvil.send(calls.scatter(vault, 600));
    await openUrl(page, '#/chain/events');
    await expectMatching(page, 604);
    await expectText(eventRows(page).first(), '599 raw');
    const grid = page.getByRole('grid');
    for (const key of ['ArrowDown', 'PageDown', 'PageDown', 'PageDown']) await grid.press(key);
    const details = page.getByRole('complementary', { name: 'Event details' });
    await expectText(details, '554 raw');
    // Rows are drawn a frame after the scroll that brings them into view.
    const onShow = async () => [
      await grid.locator('[aria-selected=true]').getAttribute('aria-rowindex'),
      await grid.evaluate((table) => table.scrollTop),
    ];
    const before = await onShow();

    await anvil.send(calls.transfer(router, vault, 7777));
    await expectMatching(page, 605);
    expect(await onShow()).toEqual(before);
    await press(page, 'New events have arrived');
    await expectText(eventRows(page).first(), '7,777 raw');
    await expectText(details, '554 raw');
    explorer.expectNoProblems();
  });

  test('a list whose cursor a fork has dropped loads again by itself', async () => {
    // With the page unaware of the fork, its next request carries the old cursor.
    const stale = await explorer.api('datasets', {});
    await page.route('**/api/datasets', (route) => route.fulfill({ json: stale }));
    await anvil.reorg(2, [[calls.scatter(vault, 250, 1000), 0]]);
    await anvil.mine();
    await expect
      .poll(async () => (await explorer.api('count', { dataset: 'chain' })).count, PATIENCE)
      .toBe(254);

    const refused = page.waitForResponse((reply) => reply.url().endsWith('/events') && !reply.ok());
    await page.getByRole('grid').press('End');
    const refusal = await refused;
    expect((await refusal.json()).error.code).toBe('BAD_CURSOR');
    await page.locator('[aria-rowcount="255"]').waitFor();
    expect(await page.getByRole('alert').count()).toBe(0);
    explorer.expectNoProblems(refusal.status());
  });
});

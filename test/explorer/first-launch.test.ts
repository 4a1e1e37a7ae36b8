import { afterEach, beforeEach, describe, expect, test } from 'vitest';
import { hasChromium, openExplorer, type Explorer } from '../support/browser';
import { runJson } from '../support/cli';
import { eventRows, expectFilter, expectMatching, expectText, openTab } from './steps';

describe.skipIf(!hasChromium)('first launch', () => {
  let explorer: Explorer;

  beforeEach(async () => {
    explorer = await openExplorer();
  });
  afterEach(async () => {
    await explorer.close();
    explorer.expectNoProblems();
  });

  async function generateDemo(): Promise<void> {
    await explorer.page.getByRole('button', { name: 'Generate a demo chain' }).click();
    await eventRows(explorer.page).first().waitFor();
  }

  test('offers a demo chain, labelled as generated, with a hash to try then and later', async () => {
    const { page } = explorer;
    await page.getByRole('button', { name: 'Import files' }).waitFor();
    expect(await page.getByRole('searchbox').evaluate((box) => box === document.activeElement)).toBe(true);
    await explorer.screenshot('welcome');

    async function expectHashToOpenItsBlock(): Promise<void> {
      await expectText(page.getByRole('heading', { level: 1 }), 'Generated data');
      const offer = page.getByTitle('Search for this hash');
      const hash = await offer.innerText();
      expect(hash).toMatch(/^0x[\da-f]{64}$/);
      await offer.click();
      await expectText(page.getByRole('region', { name: 'Block header' }), hash);
      await expectText(page.getByRole('main'), 'Generated data');
    }

    await generateDemo();
    await explorer.screenshot('demo-events');
    await expectHashToOpenItsBlock();
    await page.goBack();
    await page.reload();
    await expectHashToOpenItsBlock();
  });

  test('a bar filters to its day', async () => {
    const { page, store } = explorer;
    await generateDemo();
    const { days } = await runJson(['days', 'demo'], { store });
    await openTab(page, 'Events per day');
    const bars = page.getByRole('slider', { name: 'Time' });
    for (const key of ['Home', 'ArrowRight', 'ArrowRight', 'ArrowRight']) await bars.press(key);
    expect(await bars.getAttribute('aria-valuetext')).toContain(days[3].day);
    await explorer.screenshot('demo-days');

    await bars.press('Enter');
    await expectFilter(page, `time:${days[3].day}`);
    await expectMatching(page, days[3].events);
  });

  test('the keyboard moves through events and shows their details', async () => {
    const { page, store } = explorer;
    await generateDemo();
    const { events } = await runJson(['events', 'demo', '--limit', '2'], { store });
    await page.getByRole('grid').press('ArrowDown');
    await page.keyboard.press('ArrowDown');
    await expectText(page.getByRole('complementary', { name: 'Event details' }), events[1].id);
    await explorer.expectAccessible();

    const oldest = await runJson(['events', 'demo', '--limit', '1', '--oldest-first'], { store });
    await page.getByTitle('Show oldest first').click();
    await expectText(eventRows(page).first(), oldest.events[0].transactionHash.slice(0, 8));
  });

  test('a dataset is deleted only once that is confirmed', async () => {
    const { page, store } = explorer;
    await generateDemo();
    await page.getByRole('link', { name: 'Wakeline' }).click();
    await page.getByRole('button', { name: 'Delete demo' }).click();
    await page.getByRole('button', { name: 'Keep' }).click();
    expect((await runJson(['datasets'], { store })).datasets).toHaveLength(1);

    await page.getByRole('button', { name: 'Delete demo' }).click();
    await page.getByRole('button', { name: 'Delete', exact: true }).click();
    await page.getByRole('heading', { name: 'Welcome to Wakeline' }).waitFor();
    expect((await runJson(['datasets'], { store })).datasets).toEqual([]);
  });
});

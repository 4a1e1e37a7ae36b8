import { readFileSync } from 'node:fs';
import Papa from 'papaparse';
import type { Page } from 'playwright-core';
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { hasChromium, openExplorer, type Explorer } from '../support/browser';
import { hex } from './logs';
import {
  chips,
  chooseByKeyboard,
  eventRows,
  expectCount,
  expectFilter,
  expectMatching,
  expectText,
  openUrl,
  press,
  pressByKeyboard,
  tabTo,
} from './steps';

const TRANSFER = '0xddf252ad1be2c89b69c2b068fc378daa952ba7f163c4a11628f55a4df523b3ef';
const APPROVAL = '0x8c5be1e5ebec7d5bd14f71427d1e84f3dd0314c0f7b2291e5b200ac8c7c3b925';
const [TOKEN, OTHER_TOKEN, WALLET, OTHER_WALLET] = ['a', 'b', 'c', 'd'].map(
  (digit) => `0x${digit.repeat(40)}`,
);
const HOSTILE_NAME = '<img src=x onerror=alert(1)>';

// Every combination of contract, type, wallet and amount, on each of three days. The 9th is a Tuesday.
const EVENTS = [8, 9, 10]
  .flatMap((day) => [TOKEN, OTHER_TOKEN].map((address) => ({ day, address })))
  .flatMap((event) => [TRANSFER, APPROVAL].map((type) => ({ ...event, type })))
  .flatMap((event) => [WALLET, OTHER_WALLET].map((to) => ({ ...event, to })))
  .flatMap((event) => [999e6, 1000e6, 1000e6 + 1, 5000e6].map((value) => ({ ...event, value })))
  .map((event, block) => ({ ...event, block }));

const lineOf = ({ day, address, type, to, value, block }) =>
  JSON.stringify({
    address,
    topics: [type, hex(1, 64), `0x${to.slice(2).padStart(64, '0')}`],
    data: hex(value, 64),
    blockNumber: hex(block),
    blockHash: hex(block + 1, 64),
    blockTimestamp: hex(Date.UTC(2024, 0, day) / 1000 + block),
    transactionHash: hex(block + 1000, 64),
    transactionIndex: '0x0',
    logIndex: '0x0',
  });

describe.skipIf(!hasChromium)('a token’s transfers', () => {
  let explorer: Explorer;
  let page: Page;

  beforeAll(async () => {
    explorer = await openExplorer();
    page = explorer.page;
    const paths = [await explorer.fileOf('logs.ndjson', EVENTS.map(lineOf))];
    await explorer.api('import', { dataset: 'chain', paths, covers: [0, EVENTS.length - 1] });
    const labels = [
      { address: TOKEN, name: 'Dollar coin', symbol: 'USD', decimals: 6 },
      { address: OTHER_WALLET, name: HOSTILE_NAME },
    ];
    await explorer.api('setLabels', { dataset: 'chain', labels });
    await openUrl(page, '#/chain/events');
    await expectMatching(page, EVENTS.length);
  });
  afterEach(() => explorer.expectNoProblems());
  afterAll(() => explorer?.close());

  test('those above an amount to a wallet on a day become a CSV, by keyboard and with no query typed', async () => {
    const form = page.getByRole('region', { name: 'Add filter' });
    async function addCondition(field: string, typed: string, suggestion?: string): Promise<void> {
      const before = await chips(page).count();
      await page.keyboard.press('a');
      await chooseByKeyboard(form, 'Field', field);
      await tabTo(form.getByLabel('Value', { exact: true }));
      await page.keyboard.type(typed);
      if (suggestion) {
        await form.getByRole('option', { name: suggestion }).waitFor();
        await page.keyboard.press('ArrowDown');
        await explorer.expectAccessible();
        await page.keyboard.press('Enter');
      }
      await page.keyboard.press('Enter');
      await expectCount(chips(page), before + 1);
    }

    await page.keyboard.press('Escape');
    await addCondition('Contract', 'doll', 'Dollar coin');
    await addCondition('Event', 'Transfer');
    await addCondition('value (argument)', '1000');
    await addCondition('to (argument)', WALLET);
    await addCondition('Time', '01092024');
    expect(await page.getByTitle(/^Change /).allInnerTexts()).toEqual([
      'Contract Dollar coin',
      'Event Transfer',
      'value > 1,000 USD',
      'to 0xcccccc…cccc',
      'Time Tue 9 Jan 2024',
    ]);

    const wanted = EVENTS.filter(
      ({ day, address, type, to, value }) =>
        day === 9 && address === TOKEN && type === TRANSFER && to === WALLET && value > 1000e6,
    );
    await expectMatching(page, wanted.length);
    await expectText(eventRows(page).last(), '1,000.000001 USD');
    expect(await page.getByRole('columnheader').allInnerTexts()).toEqual(
      expect.arrayContaining(['from', 'to', 'value']),
    );
    await explorer.screenshot('transfers');

    const download = page.waitForEvent('download');
    await page.keyboard.press('e');
    await pressByKeyboard(page.getByRole('button', { name: 'CSV' }));
    const csv = readFileSync(await (await download).path(), 'utf8');
    const rows = Papa.parse(csv, { header: true, skipEmptyLines: true }).data;
    expect(rows.map((row) => [row.block_number, row['arg.value']].map(Number))).toEqual(
      wanted.map(({ block, value }) => [block, value]),
    );
    await pressByKeyboard(page.getByRole('button', { name: 'Close' }));
  });

  test('an argument is clicked into the filter, where a label stays text and the chip can be changed', async () => {
    await openUrl(page, '#/chain/events?q=type:Transfer');
    await expectMatching(page, EVENTS.length / 2);
    await eventRows(page).getByRole('button', { name: HOSTILE_NAME }).first().click();
    await expectFilter(page, `type:Transfer arg.to:${OTHER_WALLET}`);
    await expectMatching(page, EVENTS.length / 4);

    await press(chips(page), `to ${HOSTILE_NAME}`);
    await chooseByKeyboard(chips(page), 'Test', 'is not');
    await press(chips(page), 'Change');
    await expectFilter(page, `type:Transfer -arg.to:${OTHER_WALLET}`);
    await eventRows(page).getByRole('button', { name: '5,000 USD' }).first().click();
    await expectMatching(page, 3);
    expect(await page.locator('main img').count()).toBe(0);
  });

  test('retention says what would go before it goes', async () => {
    await page.keyboard.press('d');
    const card = page.getByRole('region', { name: 'chain' });
    await expectText(card, `All events of ${EVENTS.length} blocks`);
    await pressByKeyboard(card.getByRole('button', { name: 'Everything' }));
    await chooseByKeyboard(page, 'Keep', 'The newest blocks');
    await page.getByLabel('Number of blocks').fill('10');
    await expectText(
      page.getByRole('dialog'),
      `This deletes ${EVENTS.length - 10} of ${EVENTS.length} events`,
    );
    expect((await explorer.api('count', { dataset: 'chain' })).count).toBe(EVENTS.length);
    await explorer.expectAccessible();

    await press(page, `Delete ${EVENTS.length - 10} events`);
    await card.getByRole('button', { name: 'The newest 10 blocks' }).waitFor();
    expect((await explorer.api('count', { dataset: 'chain' })).count).toBe(10);
    await explorer.expectAccessible();
  });
});

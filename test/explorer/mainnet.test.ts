import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import type { Page } from 'playwright-core';
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { hasChromium, openExplorer, type Explorer } from '../support/browser';
import { hasSharedData, sharedData } from '../support/shared-data';
import {
  applyFilter,
  choose,
  eventRows,
  expectCases,
  expectCount,
  expectFilter,
  expectMatching,
  expectText,
  grouped,
  openTab,
  openUrl,
  PATIENCE,
  press,
  pressByKeyboard,
  startImport,
} from './steps';

const FILE = sharedData('evm/mainnet-17686110/blocks-receipts.ndjson.gz');
const WETH = '0xc02aaa39b223fe8d0a0e5c4f27ead9083c756cc2';
const TRANSFER = '0xddf252ad1be2c89b69c2b068fc378daa952ba7f163c4a11628f55a4df523b3ef';

interface Log {
  address: string;
  topics: string[];
}
interface Line {
  block: { number: string; hash: string; timestamp: string };
  receipts: { transactionHash: string; logs: Log[] }[];
}

describe.skipIf(!hasChromium || !hasSharedData)('23 mainnet blocks, imported through the page', () => {
  let explorer: Explorer;
  let page: Page;
  let lines: Line[];
  let logs: Log[];
  let wethLogs: Log[];

  beforeAll(async () => {
    lines = gunzipSync(readFileSync(FILE))
      .toString()
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    logs = lines.flatMap(({ receipts }) => receipts.flatMap((receipt) => receipt.logs));
    wethLogs = logs.filter(({ address }) => address === WETH);
    explorer = await openExplorer();
    page = explorer.page;
    const dialog = await startImport(page, 'mainnet', [FILE]);
    await expectText(dialog.getByRole('row', { name: 'Events' }), grouped(logs.length));
    await explorer.screenshot('mainnet-import');
    await dialog.getByRole('button', { name: 'Open dataset' }).click();
    await expectMatching(page, logs.length);
  });
  afterEach(() => explorer.expectNoProblems());
  afterAll(() => explorer?.close());

  test('a pasted block hash opens its block, which leads to the next', async () => {
    const { number, hash } = lines[5].block;
    await page.keyboard.press('/');
    expect(await page.getByRole('searchbox').and(page.locator(':focus')).count()).toBe(1);
    await explorer.paste(hash);
    await expectText(page.getByRole('heading', { level: 1 }), `Block ${grouped(Number(number))}`);
    await expectText(page.getByRole('region', { name: 'Block header' }), hash);
    await eventRows(page).first().waitFor();
    await explorer.expectAccessible();
    await explorer.screenshot('mainnet-block');

    await page.getByRole('button', { name: 'Next block' }).click();
    await expectText(page.getByRole('region', { name: 'Block header' }), lines[6].block.hash);
    await page.getByRole('button', { name: 'Copy block hash' }).click();
    await page.getByRole('button', { name: 'Copied' }).waitFor();
    expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(lines[6].block.hash);
  });

  test('a hash in a line of a log leads to its dataset, block, time and events, all by keyboard', async () => {
    const { block, receipts } = lines[11];
    const { transactionHash, logs: own } = receipts.findLast(
      (receipt) =>
        receipt.logs.length > 1 && receipt.logs.length < 9 && receipt.logs[0].topics[0] === TRANSFER,
    )!;
    const heading = page.getByRole('heading', { level: 1 });
    await explorer.paste(`12:01:07 WARN relay from=${WETH} tx=${transactionHash}, retrying`);

    const details = page.getByRole('region', { name: 'Transaction details' });
    const time = new Date(Number(block.timestamp) * 1000).toISOString().replace(/T(.{8}).*/, ' $1 UTC');
    await expectText(details, transactionHash);
    await expectText(details, time);
    await expectText(
      page.getByRole('navigation', { name: 'Breadcrumb' }),
      new RegExp(`mainnet\\s+Block ${grouped(Number(block.number))}`),
    );
    await expectCount(eventRows(page), own.length);
    await explorer.expectAccessible();
    await explorer.screenshot('mainnet-transaction');

    await pressByKeyboard(page.getByRole('grid'), 'ArrowDown');
    await page.keyboard.press('Enter');
    await expectText(heading, 'Event Transfer');
    const recipient = `0x${own[0].topics[2].slice(26)}`;
    await explorer.expectAccessible();
    await pressByKeyboard(page.getByRole('link', { name: recipient }).first());
    await expectText(heading, 'Address');
    await expectText(page.getByRole('main'), recipient);

    await explorer.paste(`  ${transactionHash.slice(2).toUpperCase()} \n`);
    await pressByKeyboard(page.getByRole('link', { name: /^Block / }));
    await expectText(page.getByRole('region', { name: 'Block header' }), block.hash);
  });

  test('a filter by contract, narrowed by a click, counts as the file does and follows Back', async () => {
    await openUrl(page, '#/mainnet/events');
    await applyFilter(page, `address:${WETH}`);
    await expectMatching(page, wethLogs.length);
    await explorer.screenshot('mainnet-events');

    await eventRows(page).getByRole('button', { name: 'Transfer', exact: true }).first().click();
    await expectFilter(page, `address:${WETH} type:${TRANSFER}`);
    await expectMatching(page, wethLogs.filter(({ topics }) => topics[0] === TRANSFER).length);

    await page.goBack();
    await expectFilter(page, `address:${WETH}`);
    await expectMatching(page, wethLogs.length);
  });

  test('an address’s page tells the events that it emitted from those that mention it', async () => {
    await page.keyboard.press('ControlOrMeta+K');
    await page.keyboard.type(WETH.toUpperCase());
    await page.keyboard.press('Enter');
    const padded = `0x${WETH.slice(2).padStart(64, '0')}`;
    const { events } = await explorer.api('events', { dataset: 'mainnet', limit: logs.length });
    const mentions = events.filter(
      ({ topics, args = {} }) => topics.includes(padded) || Object.values(args).flat().includes(WETH),
    ).length;
    await page.getByRole('link', { name: `Emitted ${grouped(wethLogs.length)}` }).waitFor();
    await page.getByRole('link', { name: `Mentioned ${mentions}` }).click();
    await page.locator(`[aria-rowcount="${mentions + 1}"]`).waitFor();
    await explorer.expectAccessible();
    await page.getByRole('link', { name: 'Filter, chart or export' }).click();
    await expectMatching(page, mentions);
  });

  test('an address in the data of a decoded event is mentioned, and is found by its label', async () => {
    const { events } = await explorer.api('events', { dataset: 'mainnet', limit: logs.length });
    const { args } = events.find(({ label, args }) => label === 'Collect' && args?.recipient);
    const [address, padded] = [args.recipient, `0x${args.recipient.slice(2).padStart(64, '0')}`];
    const inTopics = events.filter(({ topics }) => topics.includes(padded));
    const inData = events.filter(
      (event) => !inTopics.includes(event) && Object.values(event.args ?? {}).includes(address),
    );
    expect(inData.length).toBeGreaterThan(0);

    await explorer.api('setLabels', { dataset: 'mainnet', labels: [{ address, name: 'Fee collector' }] });
    await page.keyboard.press('ControlOrMeta+K');
    await page.keyboard.type('fee COLLECTOR');
    await page.keyboard.press('Enter');
    await expectText(page.getByRole('heading', { level: 1 }), 'Fee collector');
    await page.getByRole('link', { name: `Mentioned ${inTopics.length + inData.length}` }).waitFor();
  });

  test('both charts show the filtered events', async () => {
    await openUrl(page, `#/mainnet/days?q=address:${WETH}`);
    const types = new Set(wethLogs.map(({ topics }) => topics[0])).size;
    const transfers = grouped(wethLogs.filter(({ topics }) => topics[0] === TRANSFER).length);
    await expectCount(page.getByRole('figure').locator('path.layer'), types);
    await expectText(page.getByRole('row', { name: 'Transfer' }), transfers);
    await explorer.screenshot('mainnet-days');

    await openTab(page, 'Map');
    await expectCount(page.locator('.graph-box'), types);
    await page.getByRole('button', { name: `Transfer ${transfers}` }).waitFor();

    const pairs = new Map<string, number>();
    for (const receipt of lines.flatMap(({ receipts }) => receipts)) {
      const trace = receipt.logs.filter(({ address }) => address === WETH).map(({ topics }) => topics[0]);
      for (const [index, type] of trace.slice(1).entries()) {
        pairs.set(trace[index] + type, (pairs.get(trace[index] + type) ?? 0) + 1);
      }
    }
    await openTab(page, 'Top relations');
    const counts = [...pairs.values()].sort((a, b) => b - a).slice(0, 15);
    await expect
      .poll(() => page.locator('.recharts-label-list text').allTextContents(), PATIENCE)
      .toEqual(counts.map(grouped));
    await explorer.screenshot('mainnet-relations');
  });

  test('the whole graph starts small, says what it hides, and grows on request', async () => {
    await openUrl(page, '#/mainnet/graph');
    await page.getByText(`of ${new Set(logs.map(({ topics }) => topics[0])).size} activities`).waitFor();
    await page.locator('.graph-box').first().waitFor();
    await explorer.screenshot('mainnet-graph');

    expect(await page.locator('.graph-box').count()).toBeLessThan(20);
    await page.getByRole('slider', { name: 'Activities' }).fill('25');
    await expect.poll(() => page.locator('.graph-box').count(), PATIENCE).toBeGreaterThan(25);
    await page
      .locator('.graph-box')
      .and(page.getByRole('button', { name: /^Transfer \d/ }))
      .press('Enter');
    await page.getByRole('button', { name: 'Remove this activity' }).click();
    await expectMatching(page, logs.filter(({ topics }) => topics[0] !== TRANSFER).length);
  });

  test('the case can be the contract, or a topic of one type, and stays so in the URL', async () => {
    await openUrl(page, '#/mainnet/graph?q=block:>0');
    await press(page, /^Perspective/);
    await choose(page, 'Case', 'Contract');
    await page.reload();
    await expectCases(page, new Set(logs.map(({ address }) => address)).size);

    const transfers = logs.filter(({ topics }) => topics[0] === TRANSFER && topics.length > 2);
    await press(page, /^Perspective/);
    await choose(page, 'Give an event type its own case', TRANSFER);
    await choose(page, 'Transfer', 'topic2');
    await choose(page, 'Case of other types', 'None: leave them out');
    await page.keyboard.press('Escape');
    await expectCases(page, new Set(transfers.map(({ topics }) => topics[2])).size);
    await page.getByText(`${grouped(logs.length - transfers.length)} events with no value`).waitFor();
  });

  test('scrolling reaches the oldest event while few rows are in the page', async () => {
    await openUrl(page, `#/mainnet/events?q=address:${WETH}`);
    await expectMatching(page, wethLogs.length);
    const grid = page.getByRole('grid');
    expect(await grid.getAttribute('aria-rowcount')).toBe('-1');

    const scrollToEnd = async () => {
      await grid.evaluate((element) => element.scrollTo({ top: element.scrollHeight }));
      return eventRows(page).last().getAttribute('aria-rowindex');
    };
    await expect.poll(scrollToEnd, PATIENCE).toBe(String(wethLogs.length + 1));
    await expectText(eventRows(page).last(), grouped(Number(lines[0].block.number)));
    expect(await eventRows(page).count()).toBeLessThan(100);
  });
});

import type { Page } from 'playwright-core';
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { hasChromium, openExplorer, type Explorer } from '../support/browser';
import { runJson } from '../support/cli';
import { address, header, log, times } from '../support/records';
import {
  expectCases,
  expectCount,
  expectFilter,
  expectMatching,
  expectText,
  openUrl,
  PATIENCE,
  press,
  pressByKeyboard,
  shape,
  tabTo,
} from './steps';
import { ARROW, MARKUP } from './tickets';

const FORMULA = '=cmd()';
const TRANSFER = '0xddf252ad1be2c89b69c2b068fc378daa952ba7f163c4a11628f55a4df523b3ef';
const APPROVAL = '0x8c5be1e5ebec7d5bd14f71427d1e84f3dd0314c0f7b2291e5b200ac8c7c3b925';
const [STEADY, BUSY] = [address(0xaaaa), address(0xbbbb)];

/** A block a day from 1 March: ten transfers, and on the 8th thirty approvals too. The 13th is missing. */
const CHAIN = times(15, (block) => ({
  block: header(block, { timestamp: Date.UTC(2024, 2, 1 + block, 12) / 1000 }),
  logs: times(block === 7 ? 40 : 10, (index) =>
    log(
      block,
      index,
      index < 10 ? { address: STEADY, topics: [TRANSFER] } : { address: BUSY, topics: [APPROVAL] },
    ),
  ),
})).filter((_, block) => block !== 12);

/** Each step takes an hour, but `FORMULA` is reached after two days. */
function casesOf(day: string, count: number, steps: string[]): string[] {
  return times(count, (id) => {
    let time = Date.parse(day);
    return steps.map((activity) => {
      time += (activity === FORMULA ? 48 : 1) * 3_600_000;
      return JSON.stringify({
        case: `${day}/${steps[1]}/${id}`,
        activity,
        time: new Date(time),
        team: MARKUP,
      });
    });
  }).flat();
}
const TICKETS = [
  ...casesOf('2024-01-10', 8, ['Open', 'Check', 'Close']),
  ...casesOf('2024-01-10', 2, ['Open', ARROW, 'Close']),
  ...casesOf('2024-02-10', 4, ['Open', 'Check', 'Close']),
  ...casesOf('2024-02-10', 6, ['Open', MARKUP, FORMULA, 'Close']),
];

describe.skipIf(!hasChromium)('the charts and the map', () => {
  let explorer: Explorer;
  let page: Page;
  const button = (name: string | RegExp) => page.getByRole('button', { name, exact: true });
  const panel = (name: string) => page.getByRole('complementary', { name });
  const bars = () => page.getByRole('slider', { name: 'Time' });
  const expectBar = (text: string) =>
    expect.poll(() => bars().getAttribute('aria-valuetext'), PATIENCE).toBe(text);
  const keys = async (...names: string[]) => {
    for (const name of names) await page.keyboard.press(name);
  };
  const importLines = async (dataset: string, name: string, lines: string[]) =>
    runJson(['import', dataset, await explorer.fileOf(name, lines)], { store: explorer.store });

  beforeAll(async () => {
    explorer = await openExplorer();
    page = explorer.page;
    await importLines(
      'chain',
      'chain.ndjson',
      CHAIN.map((block) => JSON.stringify(block)),
    );
    await importLines('tickets', 'tickets.ndjson', TICKETS);
    await page.reload();
  });
  afterEach(() => explorer.expectNoProblems());
  afterAll(() => explorer?.close());

  test('activity jumped on one day: the keyboard finds the types and contracts that caused it', async () => {
    await openUrl(page, '#/chain/events');
    await pressByKeyboard(page.getByRole('link', { name: 'Events per day' }));
    await pressByKeyboard(button('Explain the jump: 2024-03-08'));
    await expectFilter(page, 'time:2024-03-08');
    const changed = page.getByRole('region', { name: 'What changed' });
    await expectText(changed, /40 events, ▲ 30 against the usual 10/);
    const firstRow = (name: string) => changed.getByRole('table', { name }).locator('tbody tr').first();
    await expectText(firstRow('By type'), /Approval\s+30\s+▲ 30/);
    await expectText(firstRow('By contract'), /bbbb\s+30\s+▲ 30/);
    await expectBar('2024-03-08 12:00: 40 events');
    await explorer.expectAccessible();
    await explorer.screenshot('charts-jump');

    await pressByKeyboard(firstRow('By contract').getByRole('button'));
    await expectFilter(page, `time:2024-03-08 address:${BUSY}`);
    await expectMatching(page, 30);
  });

  test('bars are brushed by keyboard and by mouse, and a gap is told from a quiet day', async () => {
    await openUrl(page, '#/chain/days');
    await expectBar('2024-03-08: 40 events');
    await tabTo(bars());
    await keys('End', 'ArrowLeft', 'ArrowLeft');
    await expectBar('2024-03-13: 0 events, and some may be missing');
    await keys('Home', 'ArrowRight', ...times(6, () => 'Shift+ArrowRight'), 'Enter');
    await expectFilter(page, 'time:2024-03-02..2024-03-08');
    await expectMatching(page, 100);

    await expect.poll(() => bars().getAttribute('aria-valuemax'), PATIENCE).toBe('6');
    const { x, y, width } = (await bars().boundingBox())!;
    await page.mouse.move(x + width * 0.35, y + 50);
    await page.mouse.down();
    await page.mouse.move(x + width * 0.2, y + 60);
    await page.mouse.up();
    await expectFilter(page, 'time:2024-03-03..2024-03-04');
  });

  test('what changed between last month and this month is one key away, in shares and counts', async () => {
    await openUrl(page, '#/tickets/graph');
    await pressByKeyboard(button('Compare months'));
    const changed = panel('What changed');
    await expectText(changed, '30 events before, 36 events now');
    const paths = changed.getByRole('list', { name: 'Paths' });
    await expectText(paths, /Open → Check\s+▼ 24\.6 pp\s+40% to 15\.4% · 8 to 4 times/);
    await expectText(paths, `Open → ${MARKUP}\n▲ new`);
    await expectCount(shape(page, `Open → ${ARROW} ▼ gone`), 1);
    await expectCount(shape(page, `${FORMULA} ▲ new`), 1);
    await explorer.expectAccessible();
    await explorer.screenshot('charts-comparison');

    await pressByKeyboard(page.getByRole('combobox', { name: 'Show' }), 'Home');
    await expectCount(shape(page, 'Open → Check ▼ 4'), 1);
    const arrived = paths.getByRole('button', { name: `Open → ${MARKUP}` });
    await pressByKeyboard(arrived);
    await expectText(panel('Path details'), /Count\s+0\s+6\s+▲ new/);
    await keys('Escape');
    await expectCount(arrived.and(page.locator(':focus')), 1);
    await keys('Enter');
    await pressByKeyboard(button('Cases with this path'));
    await expectMatching(page, 24);
    await expectCount(page.getByRole('main').locator('img'), 0);
  });

  test('the longest wait is ranked first, marked on the map, and leads to its cases', async () => {
    await openUrl(page, '#/tickets/graph');
    await press(page, 'Longest waits');
    const first = panel('Longest waits').getByRole('listitem').first();
    await expectText(first, /=cmd\(\)\s+2 d\s+6 cases/);
    await expect
      .poll(() => button(`${MARKUP} → ${FORMULA} 2 d`).locator('+ .graph-rank').textContent(), PATIENCE)
      .toBe('1');
    await first.click();
    await expectText(panel('Path details'), /Median\s+2 d/);
    await explorer.expectAccessible();
    await page.getByRole('link', { name: 'Slowest cases with this path' }).click();
    await expectCount(page.getByRole('table', { name: 'Cases' }).locator('tbody tr'), 6);
  });

  test('the matrix, the top relations and a relation over time work by keyboard, with names as text', async () => {
    await openUrl(page, '#/tickets/graph?v.as=matrix');
    await tabTo(page.getByRole('rowheader', { name: 'Close' }).getByRole('button'));
    await keys('ArrowDown', 'ArrowRight', 'Enter');
    await expectText(panel('Path details'), /Open → Check.*12 times/s);
    await explorer.expectAccessible();

    await openUrl(page, '#/tickets/relations');
    await pressByKeyboard(button(`Open → ${ARROW} 2`));
    await expectMatching(page, 6);
    await explorer.expectAccessible();

    await openUrl(page, '#/tickets/days');
    await expectText(page.getByRole('region', { name: 'Top values' }), `${MARKUP}`);
    const show = page.getByRole('combobox', { name: 'Show' });
    await show.focus();
    await show.selectOption(`${MARKUP} → ${FORMULA}`);
    await expectBar('2024-02-12: 6 times');
    await expectCount(page.getByRole('main').locator('img'), 0);
  });

  test('new data moves no box and keeps the zoom, and a new activity appears', async () => {
    await openUrl(page, '#/tickets/graph');
    await expectCount(shape(page, 'Open 20'), 1);
    await press(page, 'Zoom in');
    const placesOf = () =>
      page
        .locator('.graph-box rect')
        .evaluateAll((boxes) => boxes.map((box) => JSON.stringify(box.getBoundingClientRect())).sort());
    const zoomOf = async () =>
      /scale\(.*\)/.exec((await page.locator('.graph-canvas > svg > g').getAttribute('transform'))!)![0];
    const [places, zoom] = [await placesOf(), await zoomOf()];

    await importLines('tickets', 'more.ndjson', casesOf('2024-03-01', 30, ['Open', ARROW, 'Close']));
    await expectCount(shape(page, 'Open 50'), 1);
    expect(await placesOf()).toEqual(places);

    await importLines('tickets', 'new.ndjson', casesOf('2024-03-02', 1, ['Open', 'Escalate', 'Close']));
    await expectCount(shape(page, 'Escalate 1'), 1);
    await expectCases(page, 51);
    expect(await zoomOf()).toBe(zoom);
  });
});

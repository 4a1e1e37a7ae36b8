import { readFile } from 'node:fs/promises';
import type { Page } from 'playwright-core';
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { hasChromium, openExplorer, type Explorer } from '../support/browser';
import { runJson } from '../support/cli';
import {
  choose,
  chooseFiles,
  eventRows,
  expectCases,
  expectCount,
  expectFilter,
  expectMatching,
  expectText,
  openTab,
  openUrl,
  press,
  shape,
} from './steps';
import { ARROW, eventsOf, hasPath, MARKUP, ticketLines, TICKETS, type Ticket } from './tickets';

describe.skipIf(!hasChromium)('a semicolon CSV, imported through the mapping form', () => {
  let explorer: Explorer;
  let page: Page;

  async function expectTickets(keep: (ticket: Ticket) => boolean): Promise<void> {
    await expectMatching(page, eventsOf(TICKETS.filter(keep)));
  }
  const rowsOf = (table: string) => page.getByRole('table', { name: table }).locator('tbody tr');

  beforeAll(async () => {
    explorer = await openExplorer();
    page = explorer.page;
    const dialog = await chooseFiles(page, 'tickets', [await explorer.fileOf('t.csv', ticketLines())]);
    await expectText(dialog.getByRole('region', { name: 'First rows' }), 'T-0');
    await choose(dialog, 'Case', 'Nummer');
    await choose(dialog, 'Activity', 'Was');
    await choose(dialog, 'Time', 'Wann');
    await expectText(dialog, '“01.01.2024 00:00” reads as 1 January 2024');
    await explorer.screenshot('log-mapping');
    await press(dialog, 'Start import');
    await press(dialog, 'Open dataset');
  });
  afterEach(() => explorer.expectNoProblems());
  afterAll(() => explorer?.close());

  test('opens on its map, where an edge’s details filter the cases', async () => {
    await expectCases(page, TICKETS.length);
    const direct = hasPath('Open', 'Check');
    const cases = TICKETS.filter(direct);
    await shape(page, `Open → Check ${cases.length}`).click();
    await press(page, 'Cases with this path');
    await expectFilter(page, 'follows(activity:Open -> activity:Check)');
    await expectCases(page, cases.length);
    await expectTickets(direct);
    const details = page.getByRole('complementary', { name: 'Path details' });
    await expectText(
      details,
      new RegExp(`Maximum\\s+${Math.max(...cases.map(({ gapHours }) => gapHours))} h`),
    );
    const bars = await details.locator('.layer').getAttribute('d');
    expect(bars!.match(/M/g)).toHaveLength(cases.length);
    await explorer.screenshot('log-edge');

    await press(details, 'Cases without it');
    await expectTickets((ticket) => !direct(ticket));
    await press(details, 'Eventually followed');
    await expectTickets(({ steps }) => steps.indexOf('Open') < steps.lastIndexOf('Check'));
  });

  test('labels the map with cases or durations, and reconnects around a removed activity', async () => {
    await openUrl(page, '#/tickets/graph');
    await choose(page, 'Show', 'Median time between events');
    await expectCount(
      shape(page, `Check → Check ${TICKETS.filter(hasPath('Check', 'Check'))[2].gapHours} h`),
      1,
    );
    await choose(page, 'Show', 'Case frequency');
    await shape(page, `Check ${TICKETS.length}`).click();
    await press(page, 'Remove this activity');
    await expectCount(
      shape(
        page,
        `Open → Close ${TICKETS.filter(({ steps }) => steps.join() === 'Open,Check,Close').length}`,
      ),
      1,
    );
  });

  test('names stay text in the page and in queries', async () => {
    await openUrl(page, '#/tickets/graph');
    await shape(page, `Check → ${ARROW} 5`).click();
    await press(page, 'Cases with this path');
    await expectTickets(hasPath('Check', ARROW));
    await page.goBack();
    await shape(page, `${MARKUP} 3`).click();
    await press(page, 'Cases with it');
    await expectTickets(({ steps }) => steps.includes(MARKUP));

    await openUrl(page, '#/tickets/events');
    await eventRows(page).getByTitle('"org:team":"<img').first().click();
    await expectTickets(({ team }) => team === MARKUP);
    await expectCount(page.getByRole('main').locator('img'), 0);
  });

  test('variants are ranked, and a click keeps the cases of one', async () => {
    await openUrl(page, '#/tickets/variants');
    await expectCount(rowsOf('Variants'), 4);
    await expectText(rowsOf('Variants').nth(1), /5\s+23\.8%.*Open\s+Check\s+×2\s+a"->b\s+Close/s);
    await explorer.screenshot('log-variants');
    await rowsOf('Variants').nth(1).click();
    await expectTickets(({ steps }) => steps.includes(ARROW));
  });

  test('cases sort, filter by a bar of the histogram, and open their timeline', async () => {
    const byHours = TICKETS.toSorted((a, b) => a.hours - b.hours);
    await openUrl(page, '#/tickets/cases');
    await expectText(rowsOf('Cases').first(), byHours.at(-1)!.id);
    await page.getByTitle('Sort by duration').click();
    await expectText(rowsOf('Cases').first(), byHours[0].id);
    await page.locator('.recharts-bar-rectangle path').nth(1).click();
    await expectFilter(page, 'case.duration:>=4h case.duration:<12h');
    await expectTickets(({ hours }) => hours >= 4 && hours < 12);

    await page.getByRole('link', { name: 'T-2', exact: true }).click();
    await expectText(
      page.getByRole('table', { name: 'Timeline' }),
      /Open.*03:00:00\s+Check\s+3 h.*Close\s+3 h/s,
    );
  });

  test('a case id, or the start of an event id, opens the timeline', async () => {
    await page.getByRole('searchbox').focus();
    await explorer.paste('T-17');
    await expectText(rowsOf('Timeline').nth(1), MARKUP);
    await explorer.screenshot('log-timeline');

    const { events } = await runJson(['events', 'tickets', '--limit', '1'], { store: explorer.store });
    await explorer.paste(events[0].id.slice(0, 12));
    await expectText(page.getByRole('heading', { level: 1 }), `Case ${events[0].case}`);
    await expectText(page.locator('tr[aria-current=true]'), events[0].label);
  });

  test.each<[string, Record<string, string>, (ticket: Ticket) => boolean]>([
    ['end with', { Action: 'Remove', Activity: 'Close' }, ({ steps }) => steps.at(-1) !== 'Close'],
    ['have a value in a field', { Field: 'org:team', Value: 'north' }, ({ team }) => team === 'north'],
    [
      'have A eventually followed by B',
      { 'Activity A': MARKUP, 'Activity B': 'Close' },
      ({ steps }) => steps.includes(MARKUP),
    ],
    ['follow a variant', { Variant: '2 cases: Check → Open' }, ({ steps }) => steps.length === 2],
    ['have a duration of', { 'At least': '0.5', 'At most': '1' }, ({ hours }) => hours >= 12 && hours <= 24],
    ['have a number of events', { 'At least': '4' }, ({ steps }) => steps.length >= 4],
    [
      'are contained in a period',
      { 'Last day': '2024-01-12' },
      ({ firstDay, hours }) => firstDay + hours / 24 < 13,
    ],
    [
      'intersect a period',
      { 'First day': '2024-01-14', 'Last day': '2024-01-14' },
      ({ firstDay, hours }) => firstDay <= 14 && firstDay + hours / 24 >= 14,
    ],
  ])('the menu filters cases that %s', async (condition, inputs, keep) => {
    await openUrl(page, '#/tickets/events');
    await expectTickets(() => true);
    await press(page, 'Filter cases');
    const menu = page.getByRole('region', { name: 'Filter cases' });
    await choose(menu, 'Cases that', condition);
    for (const [label, value] of Object.entries(inputs)) {
      const input = menu.getByLabel(label, { exact: true });
      const isList = await input.evaluate(({ tagName }) => tagName === 'SELECT');
      await (isList ? input.selectOption(value) : input.fill(value));
    }
    await press(menu, 'Add to filter');
    await expectTickets(keep);
  });

  test('an export downloads the filtered events', async () => {
    await openUrl(page, '#/tickets/events?q=case:T-17');
    await expectMatching(page, 4);
    const downloading = page.waitForEvent('download');
    for (const name of ['Export', 'JSON Lines', 'Close']) await press(page.locator('.page-title'), name);
    const download = await downloading;
    expect(download.suggestedFilename()).toBe('tickets.jsonl');
    const lines = (await readFile(await download.path(), 'utf8')).trim().split('\n');
    expect(lines.map((line) => JSON.parse(line).activity).toSorted((a, b) => a.localeCompare(b))).toEqual(
      TICKETS[17].steps.toSorted((a, b) => a.localeCompare(b)),
    );
  });

  test('times and days follow the zone in the settings', async () => {
    await openUrl(page, '#/tickets/events?q=case:T-0');
    await press(page, 'Dataset settings');
    await choose(page, 'Time zone', 'America/New_York');
    await press(page, 'Save');
    await expectText(eventRows(page).last(), '2023-12-31 19:00:00');
    await openTab(page, 'Events per day');
    await expectText(page.getByRole('main'), /2023-12-31.*in America\/New_York/s);
  });

  test('a long case opens at the event that is sought, and leads back to its start', async () => {
    const { store } = explorer;
    const lines = Array.from(
      { length: 1500 },
      (_, at) => `L,Step ${at},${new Date(Date.UTC(2024, 0, 1) + at * 1001).toISOString()}`,
    );
    await runJson(['import', 'long', await explorer.fileOf('long.csv', ['case,activity,time', ...lines])], {
      store,
    });
    const { events } = await runJson(['events', 'long', '--limit', '3'], { store });
    await openUrl(page, `#/long/case?id=L&event=${events[2].id}`);
    await expectText(page.locator('tr[aria-current=true]'), 'Step 1497');
    await expectCount(rowsOf('Timeline'), 3);
    await page.getByRole('link', { name: 'Show from the start' }).click();
    await expectText(rowsOf('Timeline').first(), 'Step 0');
  });
});

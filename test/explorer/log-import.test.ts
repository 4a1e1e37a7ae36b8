import { writeFile } from 'node:fs/promises';
import type { Locator, Page } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { hasChromium, openExplorer, type Explorer } from '../support/browser';
import { runJson } from '../support/cli';
import {
  choose,
  chooseFiles,
  eventRows,
  expectCases,
  expectCount,
  expectMatching,
  expectText,
  openTab,
  openUrl,
  press,
  shape,
  startImport,
} from './steps';

const HEADER = 'case,activity,time';
const REFUSALS = [409, 422];

describe.skipIf(!hasChromium)('importing event logs', () => {
  let explorer: Explorer;
  let page: Page;

  async function importLines(dataset: string, lines: string[]): Promise<Locator> {
    return startImport(page, dataset, [await explorer.fileOf('log.csv', lines)]);
  }
  async function importByCli(dataset: string, lines: string[], ...options: string[]): Promise<void> {
    await runJson(['import', dataset, await explorer.fileOf('log.csv', lines), ...options], {
      store: explorer.store,
    });
  }

  beforeAll(async () => {
    explorer = await openExplorer();
    page = explorer.page;
  });
  afterAll(() => explorer?.close());

  test('asks which of two date formats is meant, with one upload', async () => {
    let uploads = 0;
    page.on('request', (request) => (uploads += Number(request.url().endsWith('/uploads'))));
    const dialog = await importLines('dates', [HEADER, '1,A,03/04/2024', '1,B,05/04/2024']);
    await dialog.getByRole('button', { name: '4 March 2024' }).waitFor();
    await explorer.screenshot('log-ambiguous');
    await press(dialog, /3 April 2024/);
    await press(dialog, 'Open dataset');
    await openTab(page, 'Events');
    await expectText(eventRows(page).first(), '2024-04-05');
    expect(uploads).toBe(1);
    explorer.expectNoProblems(...REFUSALS);
  });

  test('asks for the encoding and then the decimal mark, and keeps both answers', async () => {
    const path = await explorer.fileOf('czech.csv', []);
    await writeFile(path, 'case;activity;time;cost\n1;P\xf8ijet\xed;2024-01-05;1.234\n', 'latin1');
    const dialog = await startImport(page, 'czech', [path]);
    await dialog.getByRole('button', { name: 'windows-1252' }).waitFor();
    await explorer.screenshot('log-encoding');
    await press(dialog, /^windows-1250/);
    await dialog.getByRole('button', { name: /^Comma/ }).waitFor();
    await explorer.screenshot('log-decimal');
    await press(dialog, /^Comma/);
    await press(dialog, 'Open dataset');
    const { events } = await runJson(['events', 'czech'], { store: explorer.store });
    expect(events).toMatchObject([{ type: 'Přijetí', attributes: { cost: 1234 } }]);
    explorer.expectNoProblems(...REFUSALS);
  });

  test('asks about an overlap, and an import can be undone at once or later', async () => {
    await importByCli('monthly', [HEADER, '1,A,2024-01-05', '1,B,2024-01-06']);
    await openUrl(page, '#/monthly/events');
    const next = [HEADER, '1,B,2024-01-06', '1,C,2024-02-01'];
    const dialog = await importLines('monthly', next);
    await dialog.getByRole('button', { name: /^Replace/ }).waitFor();
    await explorer.screenshot('log-overlap');
    await press(dialog, /^Append/);
    await expectMatching(page, 4);
    for (const name of ['Undo', 'Undo import']) await press(page, name);
    await expectText(dialog.first(), '2 events removed');
    await press(dialog, 'Close');
    await expectMatching(page, 2);

    await press(await importLines('monthly', next), /^Skip/);
    await press(page, 'Open dataset');
    await expectMatching(page, 3);
    for (const name of ['Undo the latest import', 'Keep']) await press(page, name);
    expect((await runJson(['count', 'monthly'], { store: explorer.store })).count).toBe(3);
    for (const name of ['Undo the latest import', 'Undo import']) await press(page, name);
    await expectMatching(page, 2);
    explorer.expectNoProblems(...REFUSALS);
  });

  test('a start column, a joined activity, a prefix and ignored rows shape the map', async () => {
    const file = await explorer.fileOf('work.csv', [
      `${HEADER},desk,from`,
      '1,Sort,2024-01-05 10:00,in,2024-01-05 09:40',
      '1,Test,2024-01-05 11:00,in,2024-01-05 10:30',
      '1,Send,2024-01-05 14:00,out,2024-01-05 13:00',
    ]);
    const dialog = await chooseFiles(page, 'work', [file]);
    await choose(dialog, 'Start time (optional)', 'from');
    await press(dialog, 'Join a column');
    await choose(dialog, 'and', 'desk');
    await dialog.getByText('Options').click();
    await dialog.getByLabel('Activity prefix').fill('P ');
    await dialog.getByLabel('Rows to ignore').fill('time:2024-01-05T11:00');
    for (const name of ['Start import', 'Open dataset']) await press(dialog, name);
    await choose(page, 'Show', 'Mean waiting and working time');
    await expectCount(shape(page, 'P Sort+in → P Send+out 3 h'), 1);
    await expectCount(shape(page, 'P Sort+in 20 min'), 1);
    explorer.expectNoProblems();
  });

  test('offers to fold ids that differ only in letter case', async () => {
    await importByCli('mixed', [HEADER, 'ab,A,2024-01-05', 'AB,B,2024-01-06', 'c,A,2024-01-06']);
    await openUrl(page, '#/mixed');
    await expectCases(page, 3);
    await press(page, 'Fold them');
    await expectCases(page, 2);
    await expectCount(shape(page, 'A → B 1'), 1);
    explorer.expectNoProblems();
  });

  test('with the raw log off the map stays, other views say why they are empty, and late events are told', async () => {
    await importByCli('counted', [HEADER, '1,A,2024-01-05', '1,B,2024-01-07']);
    await openUrl(page, '#/counted/events');
    await expectText(page.getByRole('heading', { level: 1 }), 'counted');
    for (const name of ['Dataset settings', 'Switch off…', 'Delete the events', 'Close'])
      await press(page, name);
    for (const tab of ['Events', 'Variants', 'Cases']) {
      await openTab(page, tab);
      await page.getByRole('heading', { name: 'The raw log is off' }).waitFor();
    }
    await explorer.screenshot('log-counters-only');
    explorer.expectNoProblems(...REFUSALS);

    await openUrl(page, '#/counted/graph?q=time:2024-01');
    await shape(page, 'A → B 1').click();
    await expectText(page.getByRole('complementary', { name: 'Path details' }), /Mean\s+2 d/);
    await expectText(page.getByRole('note'), 'later event');
    await importByCli('counted', [HEADER, '1,C,2024-01-06'], '--on-overlap', 'append');
    await page.getByText('1 late event.').waitFor();
    await explorer.screenshot('log-counters-map');
    explorer.expectNoProblems();
  });
});

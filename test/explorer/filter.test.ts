import type { Page } from 'playwright-core';
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { hasChromium, openExplorer, type Explorer } from '../support/browser';
import {
  chips,
  eventRows,
  expectCount,
  expectFilter,
  expectMatching,
  expectText,
  filterBox,
  openUrl,
  press,
  pressByKeyboard,
} from './steps';
import { ARROW, MARKUP } from './tickets';

const FORMULA = '=cmd()';
const NAMES = [MARKUP, FORMULA, ARROW];

// Case N has the steps Open, one of the names, and Close. Only its first event says its channel.
const CASES = 9;
const LINES = Array.from({ length: CASES }).flatMap((_, index) =>
  ['Open', NAMES[index % 3], 'Close'].map((activity, step) =>
    JSON.stringify({
      case: index < 3 ? NAMES[index] : `c${index}`,
      activity,
      time: new Date(Date.UTC(2024, 0, index + 1, step)).toISOString(),
      'org:resource': step === 1 && index < 4 ? 'Pete Smith' : 'Sara',
      ...(step === 0 && { channel: index < 6 ? 'web' : 'phone' }),
    }),
  ),
);

describe.skipIf(!hasChromium)('the shared filter', () => {
  let explorer: Explorer;
  let page: Page;

  async function showEvents(query: string, count: number): Promise<void> {
    await openUrl(page, `#/desk/events?q=${encodeURIComponent(query)}`);
    await expectMatching(page, count);
    await page.locator(`[aria-rowcount="${count + 1}"]`).waitFor();
  }

  beforeAll(async () => {
    explorer = await openExplorer();
    page = explorer.page;
    await explorer.api('import', { dataset: 'desk', paths: [await explorer.fileOf('desk.jsonl', LINES)] });
  });
  afterEach(() => explorer.expectNoProblems());
  afterAll(() => explorer?.close());

  test('a field and its value are completed, and the chip switches to whole cases and back', async () => {
    await showEvents('', LINES.length);
    await page.keyboard.press('Escape');
    await page.keyboard.press('f');
    for (const [typed, suggestion] of [
      ['reso', 'org:resource'],
      ['Pe', 'Pete Smith'],
    ]) {
      await page.keyboard.type(typed);
      await expectText(page.getByRole('option').first(), suggestion);
      await page.keyboard.press('ArrowDown');
      await page.keyboard.press('Enter');
    }
    await expectFilter(page, '"org:resource":"Pete Smith"');
    await expectMatching(page, 4);
    await expectText(page.getByRole('main'), /of 1 segment.*pages?.*bloom rows?.*read.*ms/s);

    await pressByKeyboard(chips(page).getByRole('button', { name: 'events' }));
    await expectMatching(page, 12);
    await explorer.expectAccessible();
    await page.keyboard.press('Enter');
    await expectMatching(page, 4);
    await page.goBack();
    await expectFilter(page, 'with("org:resource":"Pete Smith")');
    await pressByKeyboard(filterBox(page), 'Backspace');
    await expectFilter(page, '');
  });

  test('a click on a field that is set once per case keeps whole cases', async () => {
    await showEvents('', LINES.length);
    await eventRows(page).getByRole('button', { name: 'phone' }).first().click();
    await expectFilter(page, 'with(channel:phone)');
    await expectMatching(page, 9);
  });

  test('Alt-Enter on a value excludes it', async () => {
    await showEvents('', LINES.length);
    await eventRows(page).getByRole('button', { name: 'phone' }).first().press('Alt+Enter');
    await expectFilter(page, '-with(channel:phone)');
    await expectMatching(page, LINES.length - 9);
  });

  test.each(NAMES)('the name %s stays text as an activity, in a chip, and as a case', async (name) => {
    await showEvents('', LINES.length);
    await eventRows(page).getByRole('button', { name, exact: true }).first().click();
    await expectMatching(page, 3);
    await expectText(chips(page), `Activity ${name}`);
    await press(page, 'Edit as text');
    await page.keyboard.press('Enter');
    await press(chips(page), 'events');
    await expectMatching(page, 9);

    await eventRows(page).getByRole('link', { name, exact: true }).first().click();
    await expectText(page.getByRole('heading', { level: 1 }), `Case ${name}`);
    await page.getByTitle('Open this event').nth(1).click();
    await expectText(page.getByRole('heading', { level: 1 }), `Event ${name}`);
    expect(await page.locator('main img').count()).toBe(0);
  });

  test('a saved view is kept by the store, and the last view comes back at launch', async () => {
    await showEvents('type:Open', CASES);
    await page.keyboard.press('6');
    await page.getByRole('table', { name: 'Cases' }).waitFor();
    await page.keyboard.press('s');
    await page.getByLabel('Save this view as').fill(MARKUP);
    await page.keyboard.press('Enter');
    await page.getByRole('link', { name: MARKUP }).and(page.locator('[aria-current=true]')).waitFor();
    await explorer.expectAccessible();

    await showEvents('type:Close', CASES);
    await page.goto(`${explorer.url}/`);
    await expectText(chips(page), 'Activity Close');
    await press(page, 'Saved views');
    await page.getByRole('region', { name: 'Saved views' }).getByRole('link').click();
    await expectText(chips(page), 'Activity Open');
    await page.getByRole('table', { name: 'Cases' }).waitFor();

    await press(page, 'Saved views');
    await press(page, `Remove ${MARKUP}`);
    await expectCount(page.getByRole('region', { name: 'Saved views' }).getByRole('link'), 0);
    expect(await explorer.api('savedViews', { dataset: 'desk' })).toEqual({ views: [] });
  });

  test('a last view whose dataset has gone gives way to the list of datasets', async () => {
    await openUrl(page, '#/gone/events');
    await page.getByRole('heading', { name: 'There is no dataset' }).waitFor();
    await page.goto(`${explorer.url}/`);
    await page.getByRole('heading', { name: 'Datasets' }).waitFor();
    expect(page.url()).toBe(`${explorer.url}/#/`);
    await page.keyboard.press('Escape');
    await page.keyboard.press('?');
    await page.getByRole('dialog', { name: 'Keyboard shortcuts' }).waitFor();
    await explorer.expectAccessible();
  });
});

import type { Locator, Page } from 'playwright-core';
import { expect, vi } from 'vitest';

export const PATIENCE = { timeout: 30_000 };

export const grouped = (count: number) => count.toLocaleString('en-US');

export async function expectText(locator: Locator, text: string | RegExp): Promise<void> {
  await vi.waitFor(async () => expect(await locator.innerText()).toMatch(text), PATIENCE);
}

export async function expectCount(locator: Locator, count: number): Promise<void> {
  await vi.waitFor(async () => expect(await locator.count()).toBe(count), PATIENCE);
}

export async function expectFilter(page: Page, query: string): Promise<void> {
  const inRoute = () => new URLSearchParams(page.url().split('?')[1]).get('q') ?? '';
  await vi.waitFor(() => expect(inRoute()).toBe(query), PATIENCE);
}

export async function expectMatching(page: Page, count: number): Promise<void> {
  await expectText(page.getByLabel('Matching events'), new RegExp(`^${grouped(count)} `));
}

export const filterBox = (page: Page) => page.getByRole('combobox', { name: 'Filter', exact: true });

export const eventRows = (scope: Page | Locator) =>
  scope.getByRole('grid').getByRole('rowgroup').getByRole('row');

export async function applyFilter(page: Page, query: string): Promise<void> {
  const asText = page.getByRole('button', { name: 'Edit as text' });
  if ((await asText.getAttribute('aria-pressed')) === 'false') await asText.click();
  await filterBox(page).fill(query);
  await filterBox(page).press('Enter');
}

export async function openTab(page: Page, name: string): Promise<void> {
  await page.getByRole('navigation', { name: 'Views' }).getByRole('link', { name, exact: true }).click();
}

export async function openUrl(page: Page, hash: string): Promise<void> {
  await page.goto(new URL(hash, page.url()).href);
}

export async function chooseFiles(page: Page, dataset: string, files: string[]): Promise<Locator> {
  await page.getByRole('button', { name: 'Import', exact: true }).click();
  const dialog = page.getByRole('dialog');
  const chooser = page.waitForEvent('filechooser');
  await dialog.getByRole('button', { name: 'Choose files' }).click();
  await (await chooser).setFiles(files);
  await dialog.getByLabel('Dataset name').fill(dataset);
  return dialog;
}

export async function startImport(page: Page, dataset: string, files: string[]): Promise<Locator> {
  const dialog = await chooseFiles(page, dataset, files);
  await press(dialog, 'Start import');
  return dialog;
}

export async function press(scope: Page | Locator, name: string | RegExp): Promise<void> {
  await scope.getByRole('button', { name, exact: true }).click();
}

/** Presses Tab, or Shift-Tab if it lies behind, until the target has the focus. */
export async function tabTo(target: Locator): Promise<void> {
  const way = () =>
    target.evaluate((element) => {
      if (element === document.activeElement) return null;
      const place = document.activeElement.compareDocumentPosition(element);
      return place & Node.DOCUMENT_POSITION_FOLLOWING ? 'Tab' : 'Shift+Tab';
    });
  for (let presses = 0; presses < 200; presses++) {
    const key = await way();
    if (!key) return;
    await target.page().keyboard.press(key);
  }
  throw new Error(`The keyboard does not reach ${String(target)}.`);
}

/** Reaches a control by Tab, and presses a key on it. */
export async function pressByKeyboard(target: Locator, key = 'Enter'): Promise<void> {
  await tabTo(target);
  await target.page().keyboard.press(key);
}

/** Picks an option of a native list with the arrow keys. */
export async function chooseByKeyboard(scope: Page | Locator, label: string, option: string): Promise<void> {
  const list = scope.getByRole('combobox', { name: label, exact: true });
  await list.getByRole('option', { name: option, exact: true }).waitFor({ state: 'attached' });
  await tabTo(list);
  const steps = await list.evaluate(
    (select: HTMLSelectElement, text) =>
      [...select.options].findIndex((one) => one.text === text) - select.selectedIndex,
    option,
  );
  for (let step = 0; step < Math.abs(steps); step++)
    await list.page().keyboard.press(steps > 0 ? 'ArrowDown' : 'ArrowUp');
}

export const chips = (page: Page) =>
  page.getByRole('list', { name: 'Conditions of the filter' }).getByRole('listitem');

export async function choose(scope: Page | Locator, label: string, option: string): Promise<void> {
  await scope.getByRole('combobox', { name: label, exact: true }).selectOption(option);
}

export async function expectCases(page: Page, count: number): Promise<void> {
  await expectText(page.getByLabel('Cases in the map'), new RegExp(`^${grouped(count)} `));
}

/** A box or line of the map, by its name and figure. Its text is a place that a click surely hits. */
export const shape = (page: Page, name: string) =>
  page.getByRole('figure').getByRole('button', { name, exact: true }).locator('text').first();

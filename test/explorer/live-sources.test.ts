import { appendFile } from 'node:fs/promises';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { startRefusingNode } from '../streams/refusing-node';
import { hasChromium, openExplorer, type Explorer } from '../support/browser';

let explorer: Explorer;
beforeAll(async () => {
  if (hasChromium) explorer = await openExplorer();
});
afterAll(() => explorer?.close());

test.runIf(hasChromium)('a source is added in the page, and the open view follows it', async () => {
  const { page } = explorer;
  const dialog = page.getByRole('dialog');
  const button = (name: string) => dialog.getByRole('button', { name, exact: true });
  const path = await explorer.fileOf('shop.csv', ['case,activity,time', '1,Open order,03/04/2024 09:00']);

  const node = await startRefusingNode();
  await page.getByRole('button', { name: 'Follow', exact: true }).click();
  await page.getByLabel('Node URL').fill(`${node.host}/SECRET`);
  await explorer.screenshot('follow-dialog');
  await explorer.expectAccessible();
  await button('Start following').click();
  await dialog.getByText('unknown key').waitFor().finally(node.close);
  expect(await dialog.innerText()).not.toContain('SECRET');
  await button('Change settings').click();

  await page.getByRole('radio', { name: 'File' }).check();
  await page.getByLabel('Path of the file').fill(path);
  await page.getByLabel('Dataset name').fill('shop');
  await button('Start following').click();
  await button('dd/MM/yyyy').click();
  await dialog.waitFor({ state: 'detached' });
  await page.getByRole('link', { name: 'Events', exact: true }).click();
  await page.getByText('Open order').first().waitFor();

  await appendFile(path, '1,Ship order,04/04/2024 10:00\n2,Open order,tomorrow\n');
  await page.getByText('Ship order').first().waitFor();
  await page.getByTitle('Sources and forks').click();
  await dialog.getByText('1 unreadable record set aside.').click();
  await dialog.getByText('shop.csv, line 4').waitFor();
  await explorer.screenshot('live-sources');
  await explorer.expectAccessible();

  await button('Pause').click();
  await dialog.getByText('Paused').waitFor();
  await button('Remove the source').click();
  await button('Remove').click();
  await dialog.getByText('It has no source.').waitFor();
  explorer.expectNoProblems();
});

import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { foundryOut, hardhatArtifacts, STAKED } from '../abis/build-folders';
import { encoded, inBlocks, TRANSFER } from '../abis/logs';
import { hasChromium, openExplorer, type Explorer } from '../support/browser';
import { runJson } from '../support/cli';
import { address } from '../support/records';
import { applyFilter, eventRows, expectCount, expectMatching, expectText, openUrl, press } from './steps';

const [TOKEN, ALICE, BOB] = [0xc1, 0xa, 0xb].map(address);
const HOSTILE = '<img src=x onerror=alert(1)>';

describe.skipIf(!hasChromium)('ABIs, labels and sharing in the explorer', () => {
  let explorer: Explorer;
  const dialog = () => explorer.page.getByRole('dialog');
  const rows = () => eventRows(explorer.page);

  /** As the system does it, so that a folder arrives as one. */
  async function drop(path: string) {
    const session = await explorer.page.context().newCDPSession(explorer.page);
    const data = { items: [], files: [path], dragOperationsMask: 1 };
    for (const type of ['dragEnter', 'dragOver', 'drop'] as const)
      await session.send('Input.dispatchDragEvent', { type, x: 400, y: 400, data });
  }

  beforeAll(async () => {
    explorer = await openExplorer();
    const logs = inBlocks([
      { ...encoded(TRANSFER, [ALICE, BOB, 1234_500000n]), address: TOKEN },
      { ...encoded(TRANSFER, [BOB, ALICE, 5n]), address: TOKEN },
      encoded(STAKED, [ALICE, 5n, HOSTILE]),
    ]);
    const file = await explorer.fileOf(
      'logs.ndjson',
      logs.map((log) => JSON.stringify(log)),
    );
    await runJson(['import', 'chain', file], explorer);
    await explorer.page.getByRole('link', { name: 'chain' }).first().waitFor();
  });
  afterEach(() => explorer.expectNoProblems(400, 422));
  afterAll(() => explorer.close());

  test('a dropped build folder asks for its dataset, and decodes what is stored', async () => {
    await drop(foundryOut(explorer.folder));
    await press(dialog(), 'chain');
    await expectText(dialog(), /Added 2 ABIs, with 2 events/);
    await expectText(dialog(), /Every type here has an ABI/);
    await dialog().getByText('Vault').click();
    await explorer.expectAccessible();
    await explorer.screenshot('abis');
    await press(dialog(), 'Close');

    await openUrl(explorer.page, '#/chain/events');
    await applyFilter(explorer.page, 'type:Staked arg.amount:5');
    await expectMatching(explorer.page, 1);
    await expectText(rows(), HOSTILE);
  });

  test('ABIs are removed, pasted and chosen', async () => {
    const { page } = explorer;
    await applyFilter(page, '');
    await press(page, 'ABIs');
    await press(dialog(), 'Remove all…');
    await press(page, 'Remove them');
    await expectText(dialog().first(), /No ABI has 1 of the 2 types/);

    await dialog().getByLabel('Or paste').fill('Staked(adress user)');
    await press(dialog(), 'Add');
    await expectText(dialog().getByRole('alert'), /is not an event/);
    await dialog().getByLabel('Or paste').fill(STAKED);
    await dialog().getByLabel('Only for these contracts').fill(address(1));
    await press(dialog(), 'Add');
    await expectText(dialog().getByRole('list', { name: 'Your ABIs' }), /1 event, for 1 contract/);
    await press(dialog(), /^Remove Staked/);
    await expectCount(dialog().getByRole('listitem'), 0);

    const chooser = page.waitForEvent('filechooser');
    await press(dialog(), 'Choose a folder');
    await (await chooser).setFiles(hardhatArtifacts(explorer.folder));
    await expectText(dialog(), /Added Vault/);
    await page.keyboard.press('Escape');
  });

  test('a token’s label turns raw amounts into its units', async () => {
    const { page } = explorer;
    await expectText(rows().last(), /1,234,500,000\sraw/);
    await press(page, 'Labels');
    await dialog().getByLabel('Address', { exact: true }).fill(TOKEN);
    await dialog().getByLabel('Name').fill(BOB);
    await page.keyboard.press('Enter');
    await expectText(dialog().getByRole('alert'), /^The name is wrong/);
    await dialog().getByLabel('Name').fill(HOSTILE);
    await dialog().getByLabel('Token symbol').fill('USDC');
    await dialog().getByLabel('Decimals').fill('6');
    await page.keyboard.press('Enter');
    await expectText(dialog().getByRole('listitem'), HOSTILE);
    await explorer.expectAccessible();
    await explorer.screenshot('labels');
    await press(dialog(), 'Close');

    await applyFilter(page, 'arg.value:>1000USDC');
    await expectMatching(page, 1);
    await expectText(rows(), /1,234\.5\sUSDC/);
  });

  test('the page of an address edits its label', async () => {
    await openUrl(explorer.page, `#/chain/address/${BOB}`);
    await press(explorer.page, 'Add label');
    await dialog().getByLabel('Name').waitFor();
    await explorer.page.keyboard.type('Bob\n');
    await press(explorer.page, 'Edit label');
    await press(dialog(), 'Remove');
    await explorer.page.getByRole('button', { name: 'Add label' }).waitFor();
    expect(await dialog().count()).toBe(0);
  });

  test('sharing shows the page’s own URL and the dataset’s', async () => {
    await press(explorer.page, 'Sharing');
    const { url } = explorer;
    expect(await dialog().locator('code').allInnerTexts()).toEqual([
      url,
      `${url}/datasets/chain/rpc`,
      `${url}/datasets/chain/stream`,
    ]);
    await explorer.expectAccessible();
    await explorer.screenshot('sharing');
  });

  test('on the desktop, the menu opens a folder as ABIs, and sharing is a switch', async () => {
    const { page } = explorer;
    await page.addInitScript(() => {
      const listeners = new Set<(command: unknown) => void>();
      const wakeline = {
        async request(_id: number, method: string, params: unknown) {
          const reply = await fetch(`api/${method}`, { method: 'POST', body: JSON.stringify(params) });
          return reply.ok ? { result: await reply.json() } : reply.json();
        },
        abort() {},
        onCommand: (listener: () => void) => listeners.add(listener) && (() => listeners.delete(listener)),
        sharedUrl: async () => null,
        share: async (isOn: boolean) => ({ result: isOn ? 'http://127.0.0.1:7845/secret' : null }),
      };
      Object.assign(window, {
        wakeline,
        menu: (command: unknown) => listeners.forEach((each) => each(command)),
      });
    });
    await page.reload();
    await page.getByRole('button', { name: 'Add label' }).waitFor();
    const menu = (command: object) => page.evaluate(`menu(${JSON.stringify(command)})`);

    await menu({ name: 'open', paths: [foundryOut(explorer.folder)] });
    await expectText(dialog(), /Added 2 ABIs[^]*3 ABIs/);
    await press(dialog(), 'Close');

    await menu({ name: 'sharing' });
    await expectText(dialog(), /No port is open/);
    await dialog().getByRole('checkbox').click();
    await expectText(dialog(), 'http://127.0.0.1:7845/secret/datasets/chain/rpc');
    await press(dialog(), 'Close');
    await press(page, 'Sharing is on');
    await dialog().getByRole('checkbox').click();
    await expectCount(dialog().locator('code'), 0);
  });
});

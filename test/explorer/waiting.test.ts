import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { hasChromium, openExplorer, type Explorer } from '../support/browser';
import { expectText, pressByKeyboard } from './steps';

// Tickets wait a day or more for their review, each for another time, and otherwise an hour.
const TICKETS = Array.from({ length: 13 }, (_, index) => ({ id: `T-${(index * 5) % 13}`, wait: 24 + index }));
const STEPS = ['Open', 'Assign', 'Review', 'Close'];
const rowsOf = ({ id, wait }) =>
  [0, 1, 1 + wait, 2 + wait].map(
    (hour, step) => `${id},${STEPS[step]},${new Date(Date.UTC(2024, 0, 1, hour)).toISOString()}`,
  );

describe.skipIf(!hasChromium)('a ticket export', () => {
  let explorer: Explorer;
  beforeAll(async () => {
    explorer = await openExplorer();
  });
  afterAll(() => explorer?.close());

  test('shows where cases wait longest and which ten are worst, by keyboard', async () => {
    const { page } = explorer;
    const button = (name: string) => page.getByRole('button', { name, exact: true });
    const file = await explorer.fileOf('tickets.csv', [
      'Case ID,Activity,Timestamp',
      ...TICKETS.flatMap(rowsOf),
    ]);
    await button('Import files').waitFor();
    await explorer.expectAccessible();
    await pressByKeyboard(button('Import files'));
    const chooser = page.waitForEvent('filechooser');
    await pressByKeyboard(button('Choose files'));
    await (await chooser).setFiles(file);
    await page.getByRole('cell', { name: 'Review' }).first().waitFor();
    await explorer.expectAccessible();
    await pressByKeyboard(button('Start import'));
    await pressByKeyboard(button('Open dataset'));

    await pressByKeyboard(button('Longest waits'));
    const waits = page.getByRole('complementary', { name: 'Longest waits' });
    await expectText(waits.getByRole('listitem').first(), /Assign → Review/);
    await explorer.screenshot('longest-waits');

    await pressByKeyboard(waits.getByRole('link', { name: 'Slowest cases' }));
    const cases = page.getByRole('table', { name: 'Cases' }).getByRole('link');
    await cases.first().waitFor();
    const worst = TICKETS.toSorted((a, b) => b.wait - a.wait).slice(0, 10);
    expect((await cases.allInnerTexts()).slice(0, 10)).toEqual(worst.map(({ id }) => id));
    await explorer.expectAccessible();

    await pressByKeyboard(cases.first());
    await expectText(page.getByRole('heading', { level: 1 }), `Case ${worst[0].id}`);
    await expectText(page.getByRole('row', { name: 'Review' }), '1.5 d');
    await explorer.expectAccessible();
    explorer.expectNoProblems();
  });

  test('durations that lie close together still spread over several bars', async () => {
    const { histogram } = await explorer.api('cases', { dataset: 'tickets' });
    expect(histogram).toEqual(
      TICKETS.map(({ wait }) => ({ fromSeconds: (wait + 2) * 3600, toSeconds: (wait + 3) * 3600, cases: 1 })),
    );
  });

  test.each([
    ['variants', 'variants', `1 variant in ${TICKETS.length} cases`],
    ['map', 'graph?v.before=time:2023&v.now=time:2024', `${TICKETS.length} cases now`],
  ])(
    'a slow %s query shows that it runs, and can be cancelled and run again',
    async (method, view, answer) => {
      const { page } = explorer;
      // The engine is never slow on so few events, so the request is held until the page cancels its job.
      const cancelled = new Map<string, () => void>();
      await page.route(
        `**/api/${method}`,
        (route) => {
          const refusal = { status: 409, json: { error: { code: 'CANCELLED', message: 'Cancelled.' } } };
          cancelled.set(route.request().postDataJSON().job, () => void route.fulfill(refusal));
        },
        { times: 1 },
      );
      page.on(
        'request',
        (sent) => sent.url().endsWith('/cancel') && cancelled.get(sent.postDataJSON().job)?.(),
      );

      await page.goto(`${explorer.url}/#/tickets/${view}`);
      await page.getByRole('progressbar', { name: 'Progress of the query' }).waitFor();
      await pressByKeyboard(page.getByRole('button', { name: 'Cancel' }));
      await pressByKeyboard(page.getByRole('button', { name: 'Run it again' }));
      await expectText(page.getByRole('main'), answer);
      await explorer.expectAccessible();
      explorer.expectNoProblems(409);
    },
  );
});

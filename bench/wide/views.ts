import type { Browser } from 'playwright-core';
import { ROW, timeUntil, VIEWPORT } from '../painted';
import type { Client } from '../doors';
import { SHAPES, type Step } from './steps';

const TABS = {
  events: ROW,
  days: 'figure svg',
  graph: '.graph-canvas text',
  variants: 'table.variants tbody tr',
  cases: 'table.cases tbody tr',
};
const CASE_ROWS = 'table.timeline tbody tr';

type View = Pick<Step, 'work' | 'job'> & { route: string; drawn: string };

async function viewsOf(client: Client): Promise<View[]> {
  const [last] = (await client('events', { dataset: 'single', limit: 1 })).events;
  const tabs = Object.entries(SHAPES).flatMap(([dataset, shape]) =>
    Object.entries(TABS).map(([tab, drawn]): View => ({
      work: `${tab}: ${shape}`,
      job: 'linear',
      route: `${dataset}/${tab}`,
      drawn,
    })),
  );
  const others = [
    ['relations: 2,000 types', 'types/relations', 'figure svg'],
    ['map with all of 2,000 types', 'types/graph?v.activities=100&v.paths=100', TABS.graph],
    ['matrix: 2,000 types', 'types/graph?v.as=matrix', '[aria-label="Matrix of paths"] td'],
    ['page of the one case', 'single/case?id=C0', CASE_ROWS],
    ['the same, at its last event', `single/case?id=C0&event=${last.id}`, `${CASE_ROWS}[aria-current=true]`],
    ['page of a near-empty block', 'blocks/block/1001', `.of-block ${ROW}`],
  ];
  return [...tabs, ...others.map(([work, route, drawn]): View => ({ work, job: 'linear', route, drawn }))];
}

/** Each view is opened from the list of datasets, in a page that has loaded, and timed up to a painted frame. */
export async function timeViews(
  browser: Browser,
  url: string,
  client: Client,
  record: (view: View, ms: number) => void,
): Promise<void> {
  const page = await browser.newPage({ viewport: VIEWPORT });
  await page.goto(`${url}/#/`);
  for (const view of await viewsOf(client)) {
    await timeUntil(page, ['.dataset-card'], { route: '#/' });
    record(view, await timeUntil(page, [view.drawn], { route: `#/${view.route}` }));
  }
  await page.close();
}

// Every feature through every door, at a size and at ten times that. The two doors must give the same totals.
import assert from 'node:assert/strict';
import { mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Browser } from 'playwright-core';
import { launchChromium } from '../test/support/chromium';
import { startServer } from '../test/support/cli';
import { httpClient } from './doors';
import { quantile } from './latency';
import { cliDoor, httpDoor, type Door } from './wide/doors';
import { Growth, LOOKUP_MS } from './wide/growth';
import { SAMPLE_SHARE, writeInputs, type Inputs } from './wide/inputs';
import { startNodes } from './wide/nodes';
import { lookups, sections, upkeep, type Sections, type Setting, type Step } from './wide/steps';
import { timeViews } from './wide/views';

const LOOKUP_ROUNDS = 5;
const [ALONE, SERVED] = ['CLI alone', 'CLI through `serve`'];

/** The totals in a reply, and the lengths of its lists. */
function outline(reply: unknown): unknown {
  const totals = ['count', 'events', 'cases', 'total', 'days', 'edges', 'values', 'droppedEvents'];
  const fields = Object.entries(reply as object).filter(([name]) => totals.includes(name));
  return fields.map(([name, value]) => [name, Array.isArray(value) ? value.length : value]);
}

async function timeLookups(growth: Growth, inputs: Inputs, name: string, door: Door): Promise<void> {
  const times = new Map<string, number[]>();
  for (let round = 0; round < LOOKUP_ROUNDS; round++) {
    for (const step of lookups(inputs, round)) {
      const { ms, result } = (await door(step))!;
      const { matches, events } = result as Record<string, unknown[]>;
      assert.ok((matches ?? events).length > 0, `Nothing was found by ${step.work}.`);
      times.set(step.work, [...(times.get(step.work) ?? []), ms]);
    }
  }
  for (const [work, all] of times) growth.record('Lookups', { work, job: 'fixed' }, name, quantile(all, 0.5));
}

async function atSize(
  growth: Growth,
  browser: Browser,
  folder: string,
  size: number,
  seed: number,
): Promise<void> {
  const inputs = writeInputs(join(folder, 'inputs'), size, seed);
  const answers = new Map<string, unknown>();
  const take = async (name: string, door: Door, all: Sections): Promise<void> => {
    for (const [section, steps] of Object.entries(all)) {
      for (const step of steps) await takeOne(name, door, section, step);
    }
  };
  const takeOne = async (name: string, door: Door, section: string, step: Step): Promise<void> => {
    step.prepare?.();
    const taken = await door(step);
    if (!taken) return;
    growth.record(section, step, name, taken.ms);
    if (step.followsClock) return;
    const key = `${section}, ${step.work}`;
    if (answers.has(key))
      assert.deepEqual(outline(taken.result), answers.get(key), `The doors differ on ${key}.`);
    answers.set(key, outline(taken.result));
  };

  // Each door has a store of its own, so that commands run alone.
  const [servedStore, ownStore] = [join(folder, 'served'), join(folder, 'own')];
  let server = await startServer(servedStore);
  const through = async (name: string, door: Door): Promise<Setting> => {
    const nodes = await startNodes(size * SAMPLE_SHARE);
    const setting = { inputs, nodes, portal: `${server.url}/datasets/node`, output: join(folder, name) };
    mkdirSync(setting.output);
    await take(name, door, sections(setting)).finally(() => nodes.close());
    rmSync(setting.output, { recursive: true });
    return setting;
  };
  try {
    await through('HTTP', httpDoor(httpClient(server.url)));
    const setting = await through('CLI', cliDoor(ownStore));
    await timeLookups(growth, inputs, ALONE, cliDoor(ownStore));
    await timeLookups(growth, inputs, SERVED, cliDoor(servedStore));

    // In a new process, which remembers no answer.
    await server.stop();
    server = await startServer(servedStore);
    const client = httpClient(server.url);
    await timeViews(browser, server.url, client, (view, ms) => growth.record('Views', view, 'Explorer', ms));
    const Upkeep = upkeep(setting);
    await take('HTTP', httpDoor(client), { Upkeep });
    await take('CLI', cliDoor(ownStore), { Upkeep });
  } finally {
    await server.stop();
    rmSync(folder, { recursive: true, force: true });
  }
}

export async function benchWide(folder: string, size = 100_000, seed = 1): Promise<void> {
  const growth = new Growth();
  const browser = await launchChromium();
  try {
    for (const events of [size, size * 10]) await atSize(growth, browser, join(folder, 'wide'), events, seed);
  } finally {
    await browser.close();
  }
  console.log(`\nEvery feature at ${size.toLocaleString('en')} events or blocks, and at ten times that`);
  const flagged = [
    ...growth.print(['CLI', 'HTTP']),
    ...growth.print([ALONE, SERVED], LOOKUP_MS),
    ...growth.print(['Explorer']),
  ];
  growth.printSummary();
  console.log(
    `\n⚠ Grew faster than its job, or is a lookup over ${LOOKUP_MS} ms: ${flagged.join('; ') || 'none'}.`,
  );
}

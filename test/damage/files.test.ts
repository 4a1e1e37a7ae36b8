// Damages each kind of file in a store. WAKELINE_DAMAGES=1000 makes a long run, and WAKELINE_SEED another one.
/* oxlint-disable vitest/no-conditional-expect -- What must hold depends on the damage that is drawn. */
import { basename } from 'node:path';
import { afterAll, beforeAll, expect, onTestFailed, test, vi } from 'vitest';
import { ensureSecret, readSecret } from '../../src/main/api/secret';
import { PrivateFile } from '../../src/main/engine/store/private-file';
import { times } from '../support/records';
import type { TestStore } from '../support/store';
import { expectAllIndexed, expectNoWrongAnswer, expectUpkeepToEnd } from './checks';
import { contentsOf, drawing, filesIn, lay, LONG_RUN, planDamage, SEED, Tally } from './harm';
import { askAll, buildSample, DATASETS, ticketRows } from './sample';

/** Nothing depends on what these hold. */
const UNCHECKED = /^catalog\/LOG|^secret$/;

let store: TestStore;
let files: Map<string, Buffer>;
let expected: unknown[];
let eventsBefore: number;
let countedAfterMore: unknown;
const tally = new Tally();

const countEvents = async () =>
  (await store.call('datasets', {})).datasets.reduce((sum, { events }) => sum + events, 0);

/** The case T-7 goes on from its last event. */
async function countMore() {
  await store.call('import', { dataset: 'counted', paths: [store.textFile(ticketRows(75, 10))] });
  return store.call('dfg', { dataset: 'counted' });
}

beforeAll(async () => {
  vi.spyOn(console, 'error').mockImplementation(() => {});
  store = await buildSample();
  const { directory } = store;
  await store.call('settings', { diskCacheBytes: 12345 });
  await new PrivateFile(directory, 'sources.json').update(() => [
    { settings: { id: 'one', dataset: 'later', source: 'random' }, rest: 'paused' },
  ]);
  await new PrivateFile(directory, 'buckets.json').update(() => []);
  await ensureSecret(directory);
  await store.restart(() => (files = contentsOf(directory)));
  expected = await askAll(store.service);
  eventsBefore = await countEvents();
  countedAfterMore = await countMore();
});
afterAll(() => (tally.print(), store.remove()));

test('the undamaged store answers every question, and verify finds nothing', async () => {
  await store.restart(() => lay(store.directory, files));
  expect(expected.filter((answer) => 'error' in (answer as object))).toEqual([]);
  expect(await store.call('verify', {})).toMatchObject({ sound: true, findings: [] });
});

async function expectToSurvive(run: number) {
  const { kind, harm, changes } = planDamage(files, SEED, run);
  onTestFailed(() => console.log(harm, ...changes.keys()));
  const refusal = await store
    .restart(() => lay(store.directory, files, changes))
    .catch((error: Error) => error);
  if (refusal) {
    // One digit for another is no damage that could be told from a newer store.
    expect([kind, refusal.message]).toEqual(['format', expect.stringContaining('it has format')]);
    lay(store.directory, files);
    await store.start();
    return tally.add(kind, 'refused');
  }
  await ensureSecret(store.directory);
  expect(readSecret(store.directory)).toBeDefined();

  // Queries, and then upkeep, may meet the damage before `verify` does.
  const first = ['verify', 'verify', 'queries', 'upkeep'][drawing('first', SEED, run)(4)];
  const early = first === 'verify' ? [] : await askAll(store.service);
  if (first === 'upkeep') await expectUpkeepToEnd(store);
  const { sound, findings } = await store.call('verify', {});
  onTestFailed(() => console.log(findings));
  const isDeletedOnPurpose = harm === 'remove' && kind.endsWith('.json');
  const isHarmless = changes.size === 0 || UNCHECKED.test(kind) || isDeletedOnPurpose;
  const mayBeRebuilt = first === 'upkeep' && kind.startsWith('data/');
  if (!isHarmless && !mayBeRebuilt) expect(findings).not.toEqual([]);
  if (kind.endsWith('.segment')) {
    const named = findings.flatMap(({ primary, segment }) => (primary ? `${segment!.id}.segment` : []));
    expect(named.sort()).toEqual([...changes.keys()].map((name) => basename(name)).sort());
  } else if (!/\.(log|ldb|json)$/.test(kind)) expect(sound).toBe(true);
  expectNoWrongAnswer(early, expected, findings);

  await store.restart();
  await expectUpkeepToEnd(store);
  expectAllIndexed(store, findings);
  expectNoWrongAnswer(await askAll(store.service), expected, findings);
  expect((await store.call('verify', {})).findings).toEqual(findings.filter(({ primary }) => primary));
  expect((await store.call('datasets', {})).datasets.map(({ name }) => name)).toEqual(DATASETS);
  const isCountedLost = findings.some(({ primary, dataset }) => primary && dataset === 'counted');
  const { droppedEvents } = sound ? { droppedEvents: 0 } : await store.call('repair', {});
  expect(await countEvents()).toBe(eventsBefore - droppedEvents);
  expect(droppedEvents).toBe(findings.reduce((sum, { segment }) => sum + (segment?.events ?? 0), 0));

  if (isCountedLost) {
    await expect(countMore()).rejects.toMatchObject({ code: 'DAMAGED' });
    await store.call('delete', { dataset: 'counted' });
  } else expect(await countMore()).toEqual(countedAfterMore);
  expect((await store.call('verify', {})).sound).toBe(true);
  const kept = filesIn(store.directory).map((name) => basename(name));
  for (const name of files.keys())
    if (name.endsWith('.segment') && !(changes.has(name) && harm === 'remove'))
      expect(kept).toContain(basename(name));
  tally.add(kind, sound ? (isHarmless ? 'harmless' : 'mended') : 'primary');
}

test.each(times(LONG_RUN || 32, Number))('damage %i', (run) => expectToSurvive(run));

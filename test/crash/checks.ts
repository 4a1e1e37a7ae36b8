import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { COPY_FILE } from '../../src/main/engine/store/outline-copy';
import type { BucketAccess } from '../../src/shared/buckets';
import { objectsIn } from '../bucket/support';
import * as logChecks from '../engine/log-model/checks';
import * as logInputs from '../engine/log-model/inputs';
import * as chainChecks from '../engine/model/checks';
import { EVERY_EVENT, someQuery } from '../engine/model/queries';
import { TestStore } from '../support/store';
import type { Dice } from './dice';
import { contentOf, type Model, type Name } from './model';

export async function expectSameAnswers(store: TestStore, model: Model, dice: Dice) {
  const { chain, truth, log, counted, datasets } = model;
  if (datasets.has('chain')) {
    const query = dice.draw(someQuery);
    for (const each of [query, EVERY_EVENT]) await chainChecks.expectSameAnswers(store, chain, each, 60);
    await chainChecks.expectHonestGaps(store, chain, truth, query);
    await chainChecks.expectSameHashes(store, chain, truth);
    await chainChecks.expectSameValues(store, chain, 50);
  }
  if (log.events.length > 0) {
    const setting = { origin: logInputs.ORIGINS[1], zone: 'UTC' };
    // A query may name only attributes that the log has.
    const hasBoth = ['team', 'cost'].every((name) => log.events.some((event) => name in event));
    for (const query of [dice.draw(hasBoth ? logInputs.someQuery : logInputs.someDays), logInputs.EVERYTHING])
      await logChecks.expectSameAnswers(store, query.text(setting), query.keep(log.events, setting), 'UTC');
    await logChecks.expectSameListings(store, log.events);
  }
  if (datasets.has('counted'))
    expect((await store.call('count', { dataset: 'counted' })).count).toBe(counted.events.length);
}

/** Answers alone would not show a lost index, since queries do without it. Only the catalog's copy may lag. */
export async function expectNoDamage(store: TestStore) {
  const { findings } = await store.call('verify', {});
  expect(findings.filter(({ message }) => !message.includes(`${COPY_FILE} was damaged or behind`))).toEqual(
    [],
  );
}

/** Whenever the writer died, another store finds no dataset in the bucket, or one that the model once had. */
export async function expectWholeManifest(dataset: Name, bucket: BucketAccess, earlier: unknown[]) {
  if (!(await objectsIn(bucket)).includes('manifest.json.gz')) return;
  const reader = await TestStore.open();
  try {
    const attached = await reader.call('attach', { dataset, bucket });
    expect(earlier).toContainEqual(await contentOf(reader, attached.dataset));
  } finally {
    await reader.remove();
  }
}

/** Once every dataset is deleted, nothing is left of them: no file, no object and no key to a bucket. */
export async function expectNothingLeft(store: TestStore, buckets: BucketAccess[]) {
  await store.service.idle();
  for (const { name } of store.host.engine.datasets)
    expect(await store.call('delete', { dataset: name })).toEqual({ deleted: name });
  expect(readdirSync(join(store.directory, 'data'))).toEqual([]);
  const keyring = join(store.directory, 'buckets.json');
  for (const bucket of buckets) {
    expect(await objectsIn(bucket)).toEqual([]);
    expect(existsSync(keyring) ? readFileSync(keyring, 'utf8') : '').not.toContain(bucket.secretAccessKey);
  }
}

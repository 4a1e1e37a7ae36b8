// Damages each kind of object in a bucket, and the local copies. See test/damage/files.test.ts for long runs.
/* oxlint-disable vitest/no-conditional-expect -- What must hold depends on the damage that is drawn. */
import { cpSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { DeleteObjectCommand, GetObjectCommand, PutObjectCommand } from '@aws-sdk/client-s3';
import { afterAll, beforeAll, describe, expect, onTestFailed, test, vi } from 'vitest';
import { toOutcome } from '../../src/shared/errors';
import { expectNoWrongAnswer, expectUpkeepToEnd } from '../damage/checks';
import { contentsOf, LONG_RUN, planDamage, SEED, Tally } from '../damage/harm';
import { askAll, buildSample, QUESTIONS, SETTINGS } from '../damage/sample';
import { times } from '../support/records';
import { TestStore } from '../support/store';
import { BUCKET, clientFor } from './seaweed';
import { keyOf, newFolder, objectsIn, S3 } from './support';

const dataset = 'chain';
const questions = QUESTIONS.filter(([, params]) => params.dataset === dataset);

describe.skipIf(!S3)('a dataset in a bucket', () => {
  const bucket = newFolder();
  const client = clientFor(S3!);
  const tally = new Tally();
  /** Objects by name, and their local copies under data/. */
  const files = new Map<string, Buffer>();
  let store: TestStore;
  let expected: unknown[];

  const at = (object: string) => ({ Bucket: BUCKET, Key: keyOf(bucket, object) });
  const put = (object: string, Body: Buffer | undefined) =>
    Body
      ? client.send(new PutObjectCommand({ ...at(object), Body }))
      : client.send(new DeleteObjectCommand(at(object)));

  beforeAll(async () => {
    vi.spyOn(console, 'error').mockImplementation(() => {});
    store = await buildSample();
    await store.call('offload', { dataset, bucket });
    expected = await askAll(store.service, questions);
    await store.restart(() => cpSync(store.directory, join(store.folder, 'sound'), { recursive: true }));
    const local = contentsOf(store.directory);
    for (const object of await objectsIn(bucket)) {
      const { Body } = await client.send(new GetObjectCommand(at(object)));
      files.set(object, Buffer.from(await Body!.transformToByteArray()));
      if (object.endsWith('.segment')) files.set(`data/${object}`, local.get(`data/${object}`)!);
    }
  });
  afterAll(() => (tally.print(), store.remove()));

  async function expectToSurvive(run: number) {
    const { kind, harm, changes } = planDamage(files, SEED, run);
    const objects = [...changes.keys()].filter((name) => !name.startsWith('data/'));
    const isCold = kind === '*.segment' && Math.floor(run / 7) % 2 === 1;
    await store.restart(async () => {
      rmSync(store.directory, { recursive: true });
      cpSync(join(store.folder, 'sound'), store.directory, { recursive: true });
      for (const [name, bytes] of changes) {
        if (objects.includes(name)) await put(name, bytes);
        else if (bytes) writeFileSync(join(store.directory, name), bytes);
        else rmSync(join(store.directory, name));
        if (isCold) rmSync(join(store.directory, 'data', name));
      }
    });
    store.host.engine.dataset(dataset).home.timeoutMs = 1000;
    const guest = await TestStore.open({ ...SETTINGS, bucketTimeoutMs: 1000 });
    try {
      const attached = await toOutcome(() => guest.call('attach', { dataset, bucket }));
      if ('error' in attached) expect(attached.error.message).toContain('manifest.json.gz');
      else {
        const answers = await askAll(guest.service, questions);
        const { sound, findings } = await guest.call('verify', {});
        expect(sound).toBe(kind !== '*.segment' || changes.size === 0);
        expectNoWrongAnswer(answers, expected, findings, questions);
      }

      const isAskedFirst = run % 3 === 1;
      const early = isAskedFirst ? await askAll(store.service, questions) : [];
      const { sound, findings } = await store.call('verify', { dataset });
      onTestFailed(() => console.log(harm, ...changes.keys(), findings));
      expect(sound).toBe(!isCold || changes.size === 0);
      const isEviction = objects.length === 0 && harm === 'remove';
      // Some bytes of gzip's header mean nothing.
      const isHarmless = kind === 'manifest.json.gz' && 'result' in attached;
      if (!isEviction && !isHarmless && (objects.length > 0 || !isAskedFirst))
        expect(findings).toHaveLength(changes.size);
      await expectUpkeepToEnd(store);
      expectNoWrongAnswer(early, expected, findings, questions);
      expectNoWrongAnswer(await askAll(store.service, questions), expected, findings, questions);

      if (!sound) await store.call('repair', { dataset });
      expect((await store.call('verify', { dataset })).findings).toEqual([]);
      await guest.call('attach', { dataset, bucket });
      expect(await askAll(guest.service, questions)).toEqual(await askAll(store.service, questions));
      tally.add(kind, sound ? 'mended' : 'primary');
    } finally {
      await guest.remove();
      for (const object of [...objects, 'manifest.json.gz']) await put(object, files.get(object));
    }
  }

  test.each(times(LONG_RUN || 14, Number))('survives damage %i', (run) => expectToSurvive(run));
});

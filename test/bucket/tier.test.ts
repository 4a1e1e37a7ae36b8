import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { DeleteObjectCommand, GetObjectCommand, PutObjectCommand } from '@aws-sdk/client-s3';
import { afterEach, beforeEach, describe, expect, test } from 'vitest';
import { blockHash, header, log, times, transactionHash } from '../support/records';
import { TestStore } from '../support/store';
import { ticketsCsv } from '../support/tickets';
import { BUCKET, clientFor, KEYS } from './seaweed';
import { keyOf, newFolder, objectsIn, S3, startProxy, type Fault } from './support';

const dataset = 'tickets';
const EVENTS = 90_000;
const RARE = 40_004;

describe.skipIf(!S3)('a dataset in a bucket', () => {
  let store: TestStore;
  let proxy: Awaited<ReturnType<typeof startProxy>>;
  let bucket: ReturnType<typeof newFolder>;

  const localSegments = () =>
    readdirSync(join(store.directory, 'data')).filter((name) => name.endsWith('.segment'));
  const segments = () => store.host.engine.dataset(dataset).version.segments;
  const ids = async (query: string, answering = store) =>
    (await answering.call('events', { dataset, query })).events.map((event) => event.id);
  const load = async (events: number, from = 0) => {
    await store.call('import', {
      dataset,
      paths: [store.textFile(ticketsCsv(events, { rare: RARE, from }))],
    });
    await store.finishIndexing(dataset);
  };
  /** Offloads, and starts again with nothing on disk or in memory. */
  const goCold = async (diskCacheBytes = 1e9, name = dataset) => {
    await store.call('offload', { dataset: name, bucket });
    await store.restart();
    expect(localSegments()).toEqual([]);
    store.host.engine.storage.diskCache.resize(diskCacheBytes);
    proxy.seen.length = 0;
  };
  const failFirst = (count: number, fault: Fault, method: string) => {
    proxy.fault = (seen) => (seen.method === method && count-- > 0 ? fault : undefined);
  };

  beforeEach(async () => {
    store = await TestStore.open({
      segmentRows: 30_000,
      tailBatchBytes: 0,
      diskCacheBytes: 0,
      graceMs: 0,
      bucketTimeoutMs: 1000,
    });
    proxy = await startProxy();
    bucket = newFolder(proxy.endpoint);
  });
  afterEach(async () => {
    await store.remove();
    proxy.close();
  });

  test('goes up oldest first, each object is checked, and the manifest comes last', async () => {
    await load(EVENTS);
    await store.call('offload', { dataset, bucket });
    const sent = proxy.seen
      .filter(({ method }) => method !== 'GET')
      .map(({ method, object }) => `${method} ${object}`);
    const checked = (object: string) => [`PUT ${object}`, `HEAD ${object}`];
    expect(sent.slice(0, 6)).toEqual(segments().flatMap(({ entry }) => checked(`${entry.id}.segment`)));
    expect(sent.slice(-2)).toEqual(checked('manifest.json.gz'));
    expect(localSegments()).toEqual([]);
  });

  test('a cold keyed read is one GET of the whole object, and a warm one is none', async () => {
    await load(EVENTS);
    const expected = await ids('case:T-4000');
    await goCold();
    expect(await ids('case:T-4000')).toEqual(expected);
    const { id, bytes } = segments()[1].entry;
    expect(proxy.seen).toEqual([{ method: 'GET', object: `${id}.segment`, isRange: false, bytes }]);
    expect(await ids('case:T-4001')).toHaveLength(10);
    expect(await ids('case:T-none')).toEqual([]);
    expect(proxy.seen).toHaveLength(1);
  });

  test('so is a cold hash, and a hash that is not there costs nothing', async () => {
    await store.import(
      'chain',
      times(50, (block) => ({ block: header(block), logs: [log(block, 0)] })),
    );
    await store.finishIndexing('chain');
    await goCold(1e9, 'chain');
    expect((await store.call('resolve', { text: blockHash(77) })).matches).toEqual([]);
    expect(proxy.seen).toEqual([]);
    expect((await store.call('resolve', { text: transactionHash(7, 0) })).matches).toMatchObject([
      { blockNumber: 7 },
    ]);
    expect(proxy.seen).toMatchObject([{ method: 'GET', isRange: false }]);
  });

  test('a selective search reads ranges of one object, and all of it if ranges fail', async () => {
    await load(EVENTS);
    const expected = await ids('agent:agent-x');
    await goCold();
    const { events, explain } = await store.call('events', {
      dataset,
      query: 'agent:agent-x',
      explain: true,
    });
    expect(events.map(({ id }) => id)).toEqual(expected);
    const { id, bytes } = segments()[1].entry;
    expect(
      new Set(proxy.seen.map(({ method, object, isRange }) => `${method} ${object} ${isRange}`)),
    ).toEqual(new Set([`GET ${id}.segment true`]));
    expect(proxy.seen.reduce((sum, seen) => sum + seen.bytes, 0)).toBeLessThan(bytes / 3);
    expect(explain!.requests).toBe(proxy.seen.length);
    expect(localSegments()).toEqual([]);

    await goCold();
    proxy.fault = ({ isRange }) => (isRange ? '503' : undefined);
    expect(await ids('agent:agent-x')).toEqual(expected);
    expect(proxy.seen.map(({ isRange }) => isRange)).toEqual([true, false]);
  });

  test('a scan of everything stays within the disk cache', async () => {
    await load(EVENTS);
    const expected = await store.call('variants', { dataset });
    const most = Math.max(...segments().map(({ entry }) => entry.bytes));
    await goCold(most);
    expect(await store.call('variants', { dataset })).toEqual(expected);
    expect(proxy.seen.map(({ isRange }) => isRange)).toEqual([false, false, false]);
    expect(localSegments()).toHaveLength(1);
  });

  test.for<Fault>(['hang', '503', 'cut', 'flip'])('a download survives "%s"', async (fault) => {
    await load(300);
    const expected = await ids('case:T-7');
    await goCold();
    failFirst(2, fault, 'GET');
    expect(await ids('case:T-7')).toEqual(expected);
    expect(proxy.seen.length).toBeGreaterThanOrEqual(3);
  });

  test.for<Fault>(['hang', '503', 'lose'])('an upload that meets "%s" loses nothing', async (fault) => {
    await load(300);
    const expected = await ids('');
    proxy.fault = ({ method }) => (method === 'PUT' ? (fault === 'hang' ? '503' : fault) : undefined);
    await expect(store.call('offload', { dataset, bucket })).rejects.toMatchObject({ code: 'REMOTE' });
    expect((await store.call('datasets', {})).datasets[0].bucket).toMatchObject({
      uploadedBytes: 0,
      error: expect.stringContaining('Cannot write'),
    });
    await store.crash();
    expect(localSegments()).toHaveLength(1);

    failFirst(fault === 'lose' ? 0 : 2, fault, 'PUT');
    await goCold();
    expect(await ids('')).toEqual(expected);
  });

  test('charts and new events need no bucket, and a list of events says that it cannot be reached', async () => {
    await load(3000);
    const charts = () =>
      Promise.all([
        store.call('days', { dataset }),
        store.call('days', { dataset, query: 'time:2024-01-02 type:"step 1"' }),
        store.call('dfg', { dataset }),
        store.call('stats', { dataset }),
        store.call('values', { dataset, field: 'agent' }),
      ]);
    const expected = await charts();
    await goCold();
    proxy.fault = () => '503';
    expect(await charts()).toEqual(expected);
    expect(proxy.seen).toEqual([]);
    await expect(ids('')).rejects.toMatchObject({ code: 'REMOTE', message: expect.stringContaining('503') });
    await store.call('import', { dataset, paths: [store.textFile(ticketsCsv(10, { from: 3000 }))] });
    expect((await store.call('count', { dataset })).count).toBe(3010);
  });

  test('a missing object is an error that names it, and the rest can be read', async () => {
    await load(EVENTS);
    await goCold();
    const object = `${segments()[0].entry.id}.segment`;
    await clientFor(S3!).send(new DeleteObjectCommand({ Bucket: BUCKET, Key: keyOf(bucket, object) }));
    await expect(ids('case:T-1')).rejects.toMatchObject({
      code: 'DAMAGED',
      message: expect.stringContaining(`${bucket.url}/${object}`),
    });
    expect(await ids('case:T-8000')).toHaveLength(10);
  });

  test('another store attaches it, follows it, and cannot change it', async () => {
    await load(300);
    await store.call('offload', { dataset, bucket });
    const reader = await TestStore.open();
    try {
      await reader.call('attach', { dataset, bucket });
      await load(300, 300);
      await store.call('compact', { dataset });
      await reader.restart();
      await reader.call('compact', { dataset });
      expect(await ids('', reader)).toEqual(await ids(''));

      const paths = [reader.textFile(ticketsCsv(5))];
      await expect(reader.call('import', { dataset, paths })).rejects.toThrow('read-only');
      await expect(reader.call('retain', { dataset, retention: { maxAgeSeconds: 1 } })).rejects.toThrow(
        'read-only',
      );
      const before = await objectsIn(bucket);
      await reader.call('delete', { dataset });
      expect(await objectsIn(bucket)).toEqual(before);

      const at = { Bucket: BUCKET, Key: keyOf(bucket, 'manifest.json.gz') };
      const { Body } = await clientFor(S3!).send(new GetObjectCommand(at));
      const manifest = JSON.parse(gunzipSync(await Body!.transformToByteArray()).toString());
      manifest.indexes[0].id = '../outside';
      await clientFor(S3!).send(new PutObjectCommand({ ...at, Body: gzipSync(JSON.stringify(manifest)) }));
      await expect(reader.call('attach', { dataset, bucket })).rejects.toMatchObject({ code: 'DAMAGED' });
    } finally {
      await reader.remove();
    }
  });

  test('what compaction, recall and deletion leave unused goes from the bucket', async () => {
    await load(300);
    await store.call('offload', { dataset, bucket });
    await load(300, 300);
    await store.call('compact', { dataset });
    expect((await objectsIn(bucket)).filter((name) => name.endsWith('.segment'))).toEqual([
      `${segments()[0].entry.id}.segment`,
    ]);

    const expected = await ids('');
    await store.call('offload', { dataset, bucket: null });
    expect(await objectsIn(bucket)).toEqual([]);
    await store.restart();
    expect(await ids('')).toEqual(expected);

    await store.call('offload', { dataset, bucket });
    expect(await store.call('delete', { dataset })).toEqual({ deleted: dataset });
    expect(await objectsIn(bucket)).toEqual([]);
  });

  test('wrong keys and a folder in use are refused, and keys are in one private file', async () => {
    await load(30);
    const secretAccessKey = 'not-the-secret';
    const refusal = await store
      .call('offload', { dataset, bucket: { ...bucket, secretAccessKey } })
      .catch((error) => error);
    expect(refusal).toMatchObject({ code: 'REMOTE', message: expect.stringContaining('403') });
    expect(refusal.message).not.toContain(secretAccessKey);

    expect(JSON.stringify(await store.call('offload', { dataset, bucket }))).not.toContain(
      KEYS.secretAccessKey,
    );
    await store.call('import', { dataset: 'other', paths: [store.textFile(ticketsCsv(5))] });
    await expect(store.call('offload', { dataset: 'other', bucket })).rejects.toThrow('is not empty');

    const files = readdirSync(store.directory, { recursive: true }).map((name) =>
      join(store.directory, String(name)),
    );
    const holding = files.filter(
      (path) => statSync(path).isFile() && readFileSync(path).includes(KEYS.secretAccessKey),
    );
    expect(holding.map((path) => [path, statSync(path).mode & 0o777])).toEqual([
      [join(store.directory, 'buckets.json'), 0o600],
    ]);
  });

  test('a store does not attach what it has already', async () => {
    await load(300);
    await store.call('offload', { dataset, bucket });
    await expect(store.call('attach', { dataset: 'twin', bucket })).rejects.toThrow('already, as "tickets"');
  });

  test('an attached store follows annotations until it changes them', async () => {
    await load(30);
    const reader = await TestStore.open();
    const note = (where: TestStore, key: string, value: number) =>
      where.host.engine.annotate(dataset, key, () => value, { changesAnswers: false });
    for (const value of [1, 2]) {
      for (const key of ['followed', 'own']) await note(store, key, value);
      await store.call('offload', { dataset, bucket });
      await reader.call('attach', { dataset, bucket });
      if (value === 1) await note(reader, 'own', 7);
    }
    expect(reader.host.engine.dataset(dataset).version.record.annotations).toEqual({ followed: 2, own: 7 });
    await reader.remove();
  });

  test('a download that ends after a recall leaves the segment on the disk', async () => {
    await load(EVENTS);
    await goCold(0);
    const ranged = new Promise<void>((resolve) => {
      proxy.fault = ({ isRange, method }) =>
        isRange ? (resolve(), 'hang') : method === 'DELETE' ? 'lose' : undefined;
    });
    const search = ids('agent:agent-x');
    await ranged;
    await store.call('offload', { dataset, bucket: null });
    expect(await search).toHaveLength(1);
    expect(localSegments()).toHaveLength(3);
  });

  test.for(['a query', 'a recall'])(
    'a damaged local copy is fetched again after %s finds it',
    async (finder) => {
      await load(300);
      const expected = await ids('');
      await goCold();
      await ids('case:T-1');
      const path = join(store.directory, 'data', localSegments()[0]);
      writeFileSync(path, readFileSync(path).fill(7, 0, 3000));
      store.host.engine.storage.resize(1e6, 1e9);
      const finding = finder === 'a query' ? ids('') : store.call('offload', { dataset, bucket: null });
      await finding;
      expect(await ids('')).toEqual(expected);
    },
  );

  test('retention by age fetches the segment that it cuts', async () => {
    await store.import(
      'chain',
      times(50, (block) => ({ block: header(block), logs: [log(block, 0)] })),
    );
    await store.finishIndexing('chain');
    await goCold(0, 'chain');
    const maxAgeSeconds = Math.round(Date.now() / 1000) - header(19.5).timestamp;
    expect(await store.call('retain', { dataset: 'chain', retention: { maxAgeSeconds } })).toMatchObject({
      droppedEvents: 20,
    });
  });

  test('it moves only to a place that has its objects', async () => {
    await load(300);
    await goCold();
    await expect(store.call('offload', { dataset, bucket: newFolder() })).rejects.toThrow('Copy its objects');
    await store.call('offload', { dataset, bucket: { ...bucket, endpoint: S3 } });
    proxy.fault = () => '503';
    expect(await ids('case:T-1')).toHaveLength(10);
  });

  test('an export by day goes to a bucket', async () => {
    await load(3000);
    expect(await store.call('export', { dataset, bucket })).toMatchObject({ path: bucket.url, events: 3000 });
    expect(await objectsIn(bucket)).toEqual([
      '_SUCCESS',
      ...[1, 2, 3].map((day) => `day=2024-01-0${day}/part-0.parquet`),
    ]);
    await expect(store.call('export', { dataset, bucket })).rejects.toThrow('is not empty');
  });
});

import { once } from 'node:events';
import { randomUUID } from 'node:crypto';
import { existsSync, readdirSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { afterEach, beforeEach, describe, expect, test } from 'vitest';
import { packManifest } from '../../src/main/engine/tier/manifest';
import type { LogEvent } from '../../src/shared/log';
import { termText } from '../../src/shared/query/filter';
import { eventually } from '../streams/steps';
import { TestStore } from '../support/store';
import { HEADER, jsonEvent, TIME } from './inputs';
import { gzipRun } from './packing';

let store: TestStore;
beforeEach(async () => void (store = await TestStore.open()));
afterEach(() => store.remove());

test.each(['..', '../x', 'a/b', 'a\\b', '/x', 'C:x', '', 'a\0', 'a\n', 'a!b', 'x'.repeat(49)])(
  'no dataset is named %j',
  async (dataset) => {
    for (const method of ['append', 'demo', 'delete']) {
      const params = method === 'append' ? { dataset, lines: jsonEvent() } : { dataset };
      expect(await store.service.request(method, params)).toMatchObject({ error: { code: 'BAD_REQUEST' } });
    }
    expect(readdirSync(store.folder)).toEqual(['store']);
  },
);

test('a name that has only a failed source can be deleted', async () => {
  await store.call('follow', { dataset: 'live', source: store.textFile('{"x":1}\n', 'jsonl') });
  await eventually(async () => expect((await store.call('sources', {})).sources[0].state).toBe('failed'));
  expect(await store.call('delete', { dataset: 'live' })).toEqual({ deleted: 'live' });
  expect(await store.call('sources', {})).toEqual({ sources: [] });
  await expect(store.call('delete', { dataset: 'live' })).rejects.toMatchObject({ code: 'NOT_FOUND' });
});

describe.each(['__proto__', 'constructor', 'toString'])('%s', (name) => {
  const dataset = name;
  const own = (value: unknown) => Object.entries({ [name]: value });
  const files = {
    csv: `${HEADER},${name}\n${name},${name},${TIME},${name}\n${name},b,${TIME},c\n`,
    jsonl: [name, 'b']
      .map((activity) =>
        JSON.stringify({ case: name, activity, time: TIME, [name]: activity === 'b' ? 'c' : name }),
      )
      .join('\n'),
  };

  async function expectOrdinary(within: string) {
    const query = `${termText(name, name)} ${termText('type', name)}`;
    const { events } = await store.call('events', { dataset: within, query });
    expect(events).toMatchObject([{ case: name, type: name }]);
    expect(Object.entries((events[0] as LogEvent).attributes)).toEqual(own(name));
  }

  test.each(Object.entries(files))(
    'is an ordinary dataset, case, type and column in %s',
    async (format, text) => {
      await store.call('import', { dataset, paths: [store.textFile(text, format)] });
      await store.call('compact', { dataset });
      await store.restart();
      await expectOrdinary(dataset);
      const { days } = await store.call('days', { dataset, query: termText('type', name) });
      expect(Object.entries(days[0].types)).toEqual(own(1));
      expect((await store.call('dfg', { dataset })).edges).toMatchObject([{ from: name, to: 'b', count: 1 }]);
      const { values } = await store.call('topValues', { dataset, field: name });
      expect(values.map(({ value }) => value).sort()).toEqual([name, 'c'].sort());
    },
  );

  test.each(['csv', 'jsonl', 'xes', 'parquet', 'arrow'])('survives an export to %s', async (format) => {
    await store.call('append', { dataset, lines: files.jsonl });
    const path = join(store.folder, `out.${format}`);
    await store.call('export', { dataset, path });
    await store.call('import', { dataset: 'again', paths: [path] });
    await expectOrdinary('again');
  });

  test('keeps its digits in a record with a long number', async () => {
    await store.call('append', { dataset, lines: jsonEvent(`,"${name}":12345678901234567890123`) });
    const [event] = (await store.call('events', { dataset })).events as LogEvent[];
    expect(Object.entries(event.attributes)).toEqual(own('12345678901234567890123'));
  });
});

describe("a bucket's manifest", () => {
  async function attach(body: Buffer) {
    const server = createServer((_, response) => response.end(body));
    await once(server.listen(0, '127.0.0.1'), 'listening');
    const endpoint = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
    const bucket = { url: 's3://bucket/log', endpoint, accessKeyId: 'a', secretAccessKey: 'b' };
    return store.call('attach', { dataset: 'far', bucket }).finally(() => server.close());
  }

  async function manifestWith(change: (manifest: any) => unknown) {
    await store.call('append', { dataset: 'log', lines: jsonEvent() });
    const manifest = JSON.parse(
      String(gunzipSync(await packManifest(store.host.engine.dataset('log').version, [], []))),
    );
    await store.call('delete', { dataset: 'log' });
    change(manifest);
    return gzipSync(JSON.stringify(manifest));
  }

  const id = '../../outside';
  test.each<[string, (manifest: any) => unknown]>([
    ['a segment', ({ segments }) => (segments[0].entry.id = id)],
    ['an index', ({ indexes }) => indexes.push({ id, type: 'keys', bytes: 1 })],
    [
      "an index's type",
      ({ indexes }) => indexes.push({ id: randomUUID(), type: `/../${id}.segment`, bytes: 1 }),
    ],
    ['counters', ({ counters }) => counters.push(`${id}.1`)],
    [
      'an import to undo',
      ({ record, segments }) =>
        record.log.imports.push({ files: [], replaced: [{ ...segments[0].entry, id }] }),
    ],
  ])('names no file outside the store as %s', async (_, change) => {
    const outside = join(store.folder, 'outside.segment');
    writeFileSync(outside, '');
    const refusal = await attach(await manifestWith(change)).catch((error) => error);
    await store.service.request('delete', { dataset: 'far' });
    await store.restart();
    expect(existsSync(outside)).toBe(true);
    expect(refusal).toMatchObject({ code: 'DAMAGED' });
  });

  test('does not choose the name of the dataset', async () => {
    await attach(await manifestWith(({ record }) => (record.name = id)));
    expect((await store.call('datasets', {})).datasets).toMatchObject([{ name: 'far', events: 1 }]);
  });

  test('is refused if it unpacks too far', async () => {
    await expect(attach(gzipRun('', ' ', 264))).rejects.toThrow('unpacks to more than 256 MiB');
    expect(await store.call('datasets', {})).toEqual({ datasets: [] });
  });
});

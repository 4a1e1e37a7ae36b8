import { once } from 'node:events';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { gzipSync } from 'node:zlib';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { MIB } from '../../src/shared/sizes';
import { TestStore } from '../support/store';
import { BELOW, BEYOND, HEADER, jsonEvent, many, sheetEvents, TIME, xes, xesEvent, xesTrace } from './inputs';
import { inlineRow, xlsx } from './packing';

let store: TestStore;
beforeAll(async () => void (store = await TestStore.open()));
afterAll(() => store.remove());

function load(content: string | Buffer, options = {}) {
  const path = join(store.folder, 'input');
  writeFileSync(path, content);
  return store.call('import', { dataset: 'log', paths: [path], ...options });
}

async function eventsIn(content: string | Buffer, options = {}) {
  const { added } = await load(content, options);
  await store.call('delete', { dataset: 'log' });
  return added.events;
}

async function expectRefusal(content: string | Buffer, cause: string) {
  await expect(load(content)).rejects.toMatchObject({
    code: expect.stringMatching(/^(TOO_LARGE|BAD_FILE|BAD_ROW)$/),
    message: expect.stringContaining(cause),
  });
  expect(await store.call('datasets', {})).toEqual({ datasets: [] });
  expect(['data', 'scratch'].flatMap((folder) => readdirSync(join(store.directory, folder)))).toEqual([]);
}

test.each(Object.entries(BEYOND))('refuses %s', (_, [make, cause]) => expectRefusal(make(), cause));

test.each(Object.entries(BELOW))('imports %s', async (_, [make, events]) => {
  expect(await eventsIn(make())).toBe(events);
});

test('imports a log that unpacks to 400 times its size, and to more than is free', async () => {
  const text = `${HEADER},note\n${`c,a,${TIME},${'same '.repeat(8000)}\n`.repeat(500)}`;
  const packed = gzipSync(text);
  expect(text.length).toBeGreaterThan(Math.max(16 * MIB, packed.length * 400));
  expect(await eventsIn(packed)).toBe(500);
});

test('rows that fill few of many columns are parsed a few at a time', async () => {
  const rows = many(6000, (at) => jsonEvent(`,"k${at % 1997}":1`));
  expect(await load(rows.join(''))).toMatchObject({ added: { events: 6000 } });
  const { segments } = store.host.engine.dataset('log').version;
  expect(Math.max(...segments.map(({ entry }) => entry.rows[0]))).toBeLessThan(4200);
  await store.call('delete', { dataset: 'log' });
});

test('finds the good rows among many that are left open', async () => {
  const options = { skipBadRows: true };
  expect(await eventsIn(`${jsonEvent()}{"case":1\n`.repeat(20_000), options)).toBe(20_000);
  expect(
    await eventsIn(`${HEADER}\n${many(20_000, (at) => `c,a,${TIME}\n"a"${at},c\n`).join('')}`, options),
  ).toBe(20_000);
});

test('fetches no entity or document type, from a server or a file', async () => {
  let requests = 0;
  const server = createServer((_, response) => response.end(String(++requests)));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
  try {
    for (const source of [url, pathToFileURL(store.textFile('private')).href]) {
      const type = `<!DOCTYPE log SYSTEM "${source}" [<!ENTITY e SYSTEM "${source}"><!ENTITY % p SYSTEM "${source}">%p;]>`;
      await expectRefusal(xes(xesTrace(xesEvent('<string key="k" value="&e;"/>')), type), 'undefined entity');
      await expectRefusal(xlsx({ sheet: type + sheetEvents(inlineRow('&e;')) }), 'undefined entity');
      expect(await eventsIn(xes(xesTrace(), type))).toBe(1);
      expect(await eventsIn(xlsx({ sheet: type + sheetEvents() }))).toBe(1);
    }
    expect(requests).toBe(0);
  } finally {
    server.close();
  }
});

test('follows no name in a workbook out of the archive', async () => {
  const outside = store.textFile(sheetEvents(), 'xml');
  for (const sheetTarget of [outside, `../../../../..${outside}`])
    await expectRefusal(xlsx({ sheet: '', sheetTarget }), 'it lacks');
  await expectRefusal(
    xlsx({ sheet: sheetEvents(), more: [[`../../..${outside}`, 'new']] }),
    'invalid relative path',
  );
  expect(readFileSync(outside, 'utf8')).toBe(sheetEvents());
});

test('refuses a workbook whose text was changed after it was packed', async () => {
  const file = xlsx({ sheet: sheetEvents() });
  // The checksum in the directory's entry, which its name follows.
  file[file.lastIndexOf('xl/sheet.xml') - 30] ^= 1;
  await expectRefusal(file, 'fails its checksum');
});

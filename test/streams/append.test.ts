import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { writeChain } from '../doors/fixtures';
import { eventOf, eventually, jsonLines, jsonOf, liveStore, numbers } from './steps';

// Parts of 50 kB, so that a large append takes several workers.
const live = liveStore({ chunkBytes: 100_000, tailBatchBytes: 4000 });
const { expectEvents } = live;
const append = (lines: string, options = {}, dataset = 'live') =>
  live.store.call('append', { dataset, lines, ...options });
const line = (fields: object) => `${JSON.stringify({ ...eventOf(0), ...fields })}\n`;
const graph = async (dataset: string) => {
  const { events, cases, nodes, edges } = await live.store.call('dfg', { dataset });
  const counts = {
    nodes: nodes.map(({ type, count, starts, ends }) => [type, count, starts, ends].join()).sort(),
  };
  return {
    events,
    cases,
    ...counts,
    edges: edges.map(({ from, to, count, totalSeconds }) => [from, to, count, totalSeconds].join()).sort(),
  };
};

test('values are read as an import reads them', async () => {
  const text = [
    '{"case":12345678901234567890,"activity":"Prüfen","time":"2024-01-05 10:00:00.123456789","price":1.10,"to":{"city":"Köln"}}',
    '{"case":"b","activity":"Pay","time":"2024-03-31T02:30:00+02:00","price":2,"tags":["x"],"ok":true,"none":null}\r',
    '',
    '[{"case":"b","activity":"Ship","time":"2024-04-01"}]',
  ].join('\n');
  const options = { zone: 'Europe/Berlin', activityPrefix: 'Shop: ' };
  expect(await append(text, options)).toEqual({ appended: 3, total: 3 });
  await live.store.call('import', {
    dataset: 'file',
    paths: [live.store.textFile(text, 'ndjson')],
    ...options,
  });

  const plain = async (dataset: string) =>
    (await live.events(dataset)).map((event) => ({ ...event, id: '' }));
  expect(await plain('live')).toEqual(await plain('file'));
  const [file, streamed] = (await live.store.call('datasets', {})).datasets;
  expect(streamed).toMatchObject({ zone: 'Europe/Berlin', attributes: file.attributes });
});

test('any mix of small, large and concurrent appends equals one import', async () => {
  const sizes = fc.array(fc.array(fc.constantFrom(1, 3, 40, 900), { minLength: 1, maxLength: 4 }), {
    minLength: 1,
    maxLength: 3,
  });
  // Few instants, so that ties and late events are common.
  const eventAt = (n: number) => ({ ...eventOf(n), case: `c${n % 37}`, time: eventOf((n * 31) % 11).time });
  for (const [run, rounds] of fc.sample(sizes, { seed: 4, numRuns: 4 }).entries()) {
    const [dataset, all] = [`streamed${run}`, [] as object[]];
    for (const round of rounds) {
      const batches = round.map((size) =>
        numbers(all.length, all.length + size).map((n) => (all[n] = eventAt(n))),
      );
      await Promise.all(
        batches.map((batch) => append(batch.map((event) => JSON.stringify(event)).join('\n'), {}, dataset)),
      );
      if (run % 2) await live.store.finishIndexing(dataset);
    }
    await live.store.import(`file${run}`, all);
    const order = async (name: string) => (await live.events(name)).map(({ attributes }) => attributes.n);
    expect(await order(dataset)).toEqual(await order(`file${run}`));
    expect(await graph(dataset)).toEqual(await graph(`file${run}`));
  }
});

test('an append that was parsed before an import was committed comes after it', async () => {
  const tied = (from: number, before: number) =>
    numbers(from, before).map((n) => ({ ...eventOf(n), time: eventOf(0).time }));
  await live.store.import('live', tied(0, 1));
  const dataset = live.store.host.engine.dataset('live');
  const release = await dataset.writer.acquire();
  const write = vi.spyOn(dataset, 'write');
  const importing = live.store.import('live', tied(1, 50), { onOverlap: 'append' });
  await eventually(() => expect(write).toHaveBeenCalledTimes(1));
  const appending = append(tied(50, 2000).map(line).join(''));
  await eventually(() => expect(write).toHaveBeenCalledTimes(2));
  release();
  await Promise.all([importing, appending]);
  await expectEvents(numbers(0, 2000));
  await live.store.call('undo', { dataset: 'live' });
  await expectEvents([0, ...numbers(50, 2000)]);
});

test('concurrent appends share a commit, and a bad one fails alone', async () => {
  await append(jsonOf(0));
  const write = vi.spyOn(live.store.host.engine.dataset('live').parts.catalog, 'write');
  const results = await Promise.allSettled(
    numbers(1, 50).map((n) => append(n === 7 ? `${jsonOf(n)}\n{` : jsonOf(n))),
  );
  expect(results.filter(({ status }) => status === 'rejected')).toHaveLength(1);
  expect(write.mock.calls.length).toBeLessThan(5);
  await live.restart();
  await expectEvents(numbers(0, 50).filter((n) => n !== 7));
});

test.each([
  [`${jsonLines(0, 2)}\n{"case":`, /line 4, it is not JSON/],
  [
    jsonLines(0, 3000) + line({ activity: '' }) + line({ case: null }),
    /line 3001, the activity \(activity\) is empty/,
  ],
  [jsonLines(0, 1) + line({ time: 'soon' }), /line 2, the time \(time\) is "soon"/],
  ['{"id":1,"action":"Pay","timestamp":"2024-01-05"}', /line 1, the case \(case\) is empty/],
  ['5', /line 1, it is not a JSON object/],
  [
    line({ wide: numbers(0, 2001).reduce((all, n) => Object.assign(all, { [n]: n }), {}) }),
    /line 1, there are more than 2000 columns/,
  ],
  [' \n', /There are no events/],
])('a bad line refuses all, and makes no dataset (%#)', async (lines, message) => {
  await expect(append(lines)).rejects.toThrow(message);
  expect((await live.store.call('datasets', {})).datasets).toEqual([]);
});

test('the limit on columns holds across appends', async () => {
  const wide = (from: number) =>
    line(Object.fromEntries(numbers(from, from + 1200).map((n) => [`f${n}`, 1])));
  await append(wide(0));
  await expect(append(wide(1200))).rejects.toThrow('more than 2000 columns');
  expect(await append(wide(0))).toMatchObject({ total: 2 });
});

test.each([['03/04/2024'], ['01/01/2024'], ['24/03/15'], [45_000]])(
  'the time %s is a question',
  async (time) => {
    await expect(append(line({ time }))).rejects.toMatchObject({ code: 'AMBIGUOUS_TIME' });
  },
);

test('a time format is settled by any line, or by the caller', async () => {
  await append(line({ time: '03/04/2024' }).repeat(300) + line({ time: '13/04/2024' }));
  await append(line({ time: '04/03/2024' }), { timeFormat: 'MM/dd/yyyy' });
  await append(line({ time: Date.UTC(2024, 3, 3) }));
  expect((await live.store.call('days', { dataset: 'live' })).days).toMatchObject([
    { day: '2024-04-03', events: 302 },
    { day: '2024-04-13', events: 1 },
  ]);
});

test('undo takes back an import, but not the events streamed before or after it', async () => {
  await append(jsonLines(0, 5));
  await live.store.import(
    'live',
    numbers(3, 10).map((n) => ({ ...eventOf(n), n: -1, imported: 1 })),
    { onOverlap: 'replace' },
  );
  await append(jsonLines(10, 12) + line({ ...eventOf(12), streamed: 'yes' }));
  await live.store.call('compact', { dataset: 'live' });
  const { dataset, removed, restored } = await live.store.call('undo', { dataset: 'live' });
  expect([removed, restored]).toEqual([7, 2]);
  expect(dataset.attributes.map(({ name }) => name)).toEqual(['n', 'streamed']);
  await expectEvents([0, 1, 2, 3, 4, 10, 11, 12]);
});

test('with the raw log off, appends are counted', async () => {
  await append(jsonLines(0, 7));
  await live.store.call('configure', { dataset: 'live', keepEvents: false });
  await Promise.all([append(jsonLines(7, 9)), append(jsonLines(9, 2000))]);
  expect(await append(jsonLines(2000, 2003))).toEqual({ appended: 3, total: 2003 });
  await live.restart();
  await live.store.import('file', numbers(0, 2003).map(eventOf));
  expect(await graph('live')).toEqual(await graph('file'));
});

test('a chain takes no log events', async () => {
  await live.store.call('import', { dataset: 'live', paths: [writeChain(live.store.folder, 0, 2)] });
  await expect(append(jsonOf(0))).rejects.toThrow('"live" is a chain');
  await expect(live.follow('random')).rejects.toThrow('"live" is a chain');
});

import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { instance } from '@viz-js/viz';
import { beforeAll, expect, test } from 'vitest';
import { writeChain } from '../doors/fixtures';
import { AWKWARD_MAPPING, ODD_NAMES, writeAwkwardLog } from './awkward-log';
import { exportSteps } from './steps';

const { newFolder, json, exported } = exportSteps();
const textOf = async (extension: string, ...view: string[]) =>
  readFileSync(await exported(extension, ...view), 'utf8');
const oneLine = (name: string) => name.replace('\n', '␊');

async function importRows(dataset: string, rows: [id: string, activity: string][]) {
  const path = join(newFolder(), 'log.jsonl');
  const time = (at: number) => new Date(Date.UTC(2024, 0, 5, 0, 90 * at)).toISOString();
  writeFileSync(
    path,
    rows.map(([id, activity], at) => JSON.stringify({ case: id, activity, time: time(at) })).join('\n'),
  );
  await json('import', dataset, path);
}

beforeAll(async () => {
  await json('import', 'odd', writeAwkwardLog(newFolder()), ...AWKWARD_MAPPING);
  await json('import', 'chain', writeChain(newFolder(), 1, 30));
  await importRows('small', [
    ['1', 'Open'],
    ['1', 'Close'],
  ]);
  await importRows(
    'huge',
    Array.from({ length: 3000 }, (_, at) => [`${at % 50}`, `step ${(at * at) % 601}`]),
  );
});

test('.dfg is the format that pm4py reads', async () => {
  expect(await textOf('dfg', 'small')).toBeOneOf([
    '2\nOpen\nClose\n1\n0x1\n1\n1x1\n0>1x1\n',
    '2\nClose\nOpen\n1\n1x1\n1\n0x1\n1>0x1\n',
  ]);
});

test.each(['odd', 'huge'])('.dfg and DOT hold the whole graph of %s', async (dataset) => {
  const { nodes, edges } = await json('dfg', dataset);
  const lines = (await textOf('dfg', dataset)).trimEnd().split('\n');
  const [names, starts, ends] = [0, 1, 2].map(() => lines.splice(0, Number(lines.shift())));
  const index = (type: string) => names.indexOf(oneLine(type));
  const marks = (side: string) =>
    nodes.filter((node) => node[side]).map((node) => `${index(node.type)}x${node[side]}`);
  expect([starts, ends]).toEqual([marks('starts'), marks('ends')]);
  expect(lines).toEqual(edges.map(({ from, to, count }) => `${index(from)}>${index(to)}x${count}`));

  const parsed = (await instance()).renderString(await textOf('gv', dataset), {
    format: 'dot_json',
    engine: 'osage',
  });
  const drawn = JSON.parse(parsed);
  expect(drawn.objects.filter(({ name }) => /^n\d/.test(name))).toHaveLength(nodes.length);
  expect(drawn.edges).toHaveLength(edges.length + starts.length + ends.length);
});

test('names stay text in a picture', async () => {
  const svg = await textOf('svg', 'odd');
  const entities = { lt: '<', gt: '>', amp: '&', quot: '"', '#39': "'", '#45': '-' };
  const texts = [...svg.matchAll(/<text.*?>(.*?)<\/text>/g)].map(([, text]) =>
    text.replace(/&(.+?);/g, (_, name) => entities[name]),
  );
  expect(texts).toEqual(expect.arrayContaining([...ODD_NAMES.map(oneLine), 'Start', 'End']));
  expect(svg).not.toContain('<img');
});

test('a picture names its durations, and has none where cases take no time', async () => {
  expect(await textOf('svg', 'small')).toMatch(/time between events[^]*1\.5 ?h/);
  expect(await textOf('svg', 'odd')).toMatch(/waiting time[^]*working time/);
  expect(await textOf('svg', 'chain')).not.toMatch(/mean|\d ?s ?</);
});

test('a picture of a huge graph shows a part, and says so', async () => {
  const svg = await textOf('svg', 'huge');
  expect(svg).toContain('40 of 301 activities');
  expect(svg.match(/class="node"/g)).toHaveLength(42);
  expect(await textOf('svg', 'small')).not.toContain('most frequent');
});

test('a PNG draws its labels', async () => {
  // The caption is the only difference, and is as wide in both.
  await importRows('smal1', [
    ['1', 'Open'],
    ['1', 'Close'],
  ]);
  const [first, again, other] = [
    readFileSync(await exported('png', 'small')),
    readFileSync(await exported('png', 'small')),
    readFileSync(await exported('png', 'smal1')),
  ];
  expect(first.toString('latin1', 1, 4)).toBe('PNG');
  expect([first.equals(again), first.equals(other)]).toEqual([true, false]);
});

test.each(['dfg', 'svg', 'png'])('an empty view gives a %s file', async (format) => {
  expect(await textOf(format, 'odd', 'amount:>1000')).toMatch(/^0\n0\n0\n$|0 events in 0 cases|PNG/);
});

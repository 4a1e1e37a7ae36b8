// What is timed. A step is an API call, from which the command with the same effect follows.
import { join } from 'node:path';
import type { Method, Params } from '../../src/shared/requests';
import { TOKEN } from '../../test/follow/generated-chain';
import { SAMPLE_SHARE, type Inputs } from './inputs';
import type { Nodes } from './nodes';

export interface Step {
  work: string;
  /** How the job grows with the size. A page or a lookup is the same job at any size. */
  job: 'linear' | 'fixed';
  method: Method;
  params: Record<string, unknown>;
  prepare?(): void;
  /** Its totals depend on when it runs, and so may differ between the doors. */
  followsClock?: boolean;
}

/** Steps under one heading. They run in this order, and later ones use what earlier ones made. */
export type Sections = Record<string, Step[]>;

export interface Setting {
  inputs: Inputs;
  nodes: Nodes;
  /** Where a Wakeline serves the dataset `node`, once that has been followed. */
  portal: string;
  /** An empty folder. */
  output: string;
}

export const SHAPES = {
  log: 'log',
  chain: 'chain',
  types: '2,000 types',
  singles: 'one-event cases',
  single: 'one case',
  blocks: 'near-empty blocks',
};
type Shape = keyof typeof SHAPES;

function step<M extends Method>(
  work: string,
  method: M,
  params: Params<M>,
  job: Step['job'] = 'linear',
): Step {
  return { work, job, method, params };
}

function imports({ inputs }: Setting): Step[] {
  return Object.entries(SHAPES).map(([dataset, name]) => {
    const extension = dataset === 'chain' || dataset === 'blocks' ? 'ndjson' : 'csv';
    return step(`${name}, ${extension}`, 'import', {
      dataset,
      paths: [inputs.path(`${dataset}.${extension}`)],
    });
  });
}

/** Each export is the file of the import after it. */
function formats({ inputs, output }: Setting): Step[] {
  const load = (work: string, dataset: string, path: string): Step =>
    step(`import ${work}`, 'import', { dataset, paths: [path] });
  const save = (kind: string, format: string): Step =>
    step(`export ${kind}, ${format}`, 'export', {
      dataset: `${kind}-sample`,
      path: join(output, `${kind}.${format}`),
    });
  const both = (kind: string, ...list: string[]): Step[] =>
    list.flatMap((format) => [
      save(kind, format),
      load(`${kind}, ${format}`, `${kind}-${format.replace('.', '-')}`, join(output, `${kind}.${format}`)),
    ]);
  return [
    load('log, csv', 'log-sample', inputs.path('log-sample.csv')),
    load('log, xlsx', 'log-xlsx', inputs.path('log-sample.xlsx')),
    ...both('log', 'csv.gz', 'jsonl', 'xes', 'parquet', 'arrow'),
    load('chain, ndjson', 'chain-sample', inputs.path('chain-sample.ndjson')),
    ...both('chain', 'csv', 'parquet', 'arrow'),
    save('chain', 'jsonl'),
    save('chain', 'xes'),
    load('Starknet, ndjson', 'starknet-sample', inputs.path('starknet.ndjson')),
    save('starknet', 'csv'),
    step('export chain, by day', 'export', {
      dataset: 'chain-sample',
      path: join(output, 'chain'),
      byDay: true,
    }),
    step('export log, by day', 'export', { dataset: 'log-sample', path: join(output, 'log'), byDay: true }),
    ...['dfg', 'dot', 'svg', 'png'].map((format) => save('log', format)),
  ];
}

function sources({ inputs, nodes, portal }: Setting): Step[] {
  const [from, to] = [0, nodes.head];
  return [
    step('EVM node', 'follow', { dataset: 'node', source: nodes.evm, from, to }),
    step('EVM node, one contract', 'follow', {
      dataset: 'token',
      source: nodes.evm,
      from,
      to,
      addresses: [TOKEN],
    }),
    {
      ...step('fork of half the chain', 'follow', { dataset: 'node', source: nodes.evm, from, to: to + 1 }),
      prepare: () => nodes.fork(),
    },
    step('Starknet node', 'follow', { dataset: 'starknet', source: nodes.starknet, from, to }),
    step('another Wakeline', 'follow', { dataset: 'copy', source: portal, from, to }),
    step('random, at its top rate', 'follow', {
      dataset: 'random',
      source: 'random',
      rate: 100_000,
      to: inputs.size * SAMPLE_SHARE,
    }),
  ];
}

function filters({ inputs: { chain } }: Setting): Step[] {
  const counts = (dataset: Shape, queries: Record<string, string>): Step[] =>
    Object.entries(queries).map(([work, query]) => step(work, 'count', { dataset, query }));
  const [a, b] = ['type:"Step 1"', 'type:"Step 4"'];
  return [
    ...counts('log', {
      'equals, OR, NOT': '(resource:user3 OR resource:user4) -type:"Step 1"',
      'prefix, has': 'resource:user1* has:amount',
      'range of numbers': 'amount:100..2000',
      'range of text': 'resource:user10..user50',
      time: 'time:2024-02-03..2024-08-09',
      word: 'user7',
      id: 'id:01H*',
      with: 'with(resource:user150)',
      'starts, ends': `starts(${a}) -ends(type:"Step 30")`,
      follows: `follows(${a} -> ${b})`,
      eventually: `eventually(${a} -> type:"Step 20")`,
      variant: '-variant("Step 1" -> "Step 4")',
      'case.duration, case.events': 'case.duration:>2d case.events:>=5',
      'case.during': 'case.during:2024-05-05',
    }),
    ...counts('chain', {
      address: `address:${chain.busyAddresses[3]}`,
      'topic range': 'topic1:>1000',
      'block range': 'block:>=18000100',
      'data prefix': 'data:0x0000*',
      'label as a word': 'transfer',
      'argument range': 'arg.value:>1e18',
      'argument address': '-arg.to:0x0000000000000000000000000000000000000001',
    }),
  ];
}

function charts({ output }: Setting): Step[] {
  const dataset = 'log';
  const query = (at: number): string => `-resource:user${at}`;
  return [
    step('stats', 'stats', { dataset, query: query(1) }),
    step('relations by day', 'relationDays', { dataset, query: query(2) }),
    step('graph by another case', 'dfg', { dataset, case: 'resource' }),
    step('graph of a chain by recipient', 'dfg', { dataset: 'chain', case: 'arg.to' }),
    step('relation chart', 'relations', { dataset, query: query(3) }),
    step('top values', 'topValues', { dataset, query: query(4), field: 'case' }),
    step('top contracts', 'topValues', { dataset: 'chain', field: 'address' }),
    step('what changed', 'changes', { dataset, field: 'resource', period: 'time:2024-05-05' }),
    step('map, compared', 'map', { dataset, query: query(5), against: query(6) }),
    step('matrix of 2,000 types', 'matrix', { dataset: 'types', query: query(7) }),
    step('picture of 2,000 types', 'export', { dataset: 'types', path: join(output, 'types.svg') }),
    step('values', 'values', { dataset: 'singles', field: 'case', prefix: 'C77' }, 'fixed'),
    step('arrivals', 'arrivals', { dataset, offset: 5000 }, 'fixed'),
  ];
}

function ofShape(dataset: Shape, { inputs, output }: Setting): Step[] {
  const isChain = dataset === 'chain' || dataset === 'blocks';
  const query = (at: number): string =>
    isChain ? `-address:${inputs.chain.busyAddresses[at]}` : `-resource:user${at + 10}`;
  return [
    step('newest events', 'events', { dataset, query: query(0) }, 'fixed'),
    step('days', 'days', { dataset, query: query(1) }),
    step('graph with medians', 'dfg', { dataset, query: query(2), durations: true }),
    step('variants', 'variants', { dataset, query: query(3) }),
    step('cases', 'cases', { dataset, query: query(4) }),
    step('timeline', 'timeline', { dataset, query: query(5) }),
    step('map', 'map', { dataset, query: query(6) }),
    ...(dataset === 'chain'
      ? []
      : [step('export, csv', 'export', { dataset, path: join(output, 'shape.csv') })]),
  ];
}

export function upkeep({ inputs }: Setting): Step[] {
  const { size } = inputs;
  const maxAgeSeconds = Math.round((Date.now() - Date.UTC(2024, 6, 1)) / 1000);
  return [
    step('import a tenth more, all late', 'import', {
      dataset: 'log',
      paths: [inputs.path('log-later.csv')],
      onOverlap: 'append',
    }),
    step('compact after that', 'compact', { dataset: 'log' }),
    step('undo that import', 'undo', { dataset: 'log' }),
    {
      ...step('retain half of a log', 'retain', { dataset: 'log', retention: { maxAgeSeconds } }),
      followsClock: true,
    },
    step('retain half of the blocks', 'retain', { dataset: 'blocks', retention: { fromBlock: size / 2 } }),
    step('compact the blocks', 'compact', { dataset: 'blocks' }),
    step('change the zone', 'configure', { dataset: 'types', zone: 'Asia/Tokyo' }),
    step('delete', 'delete', { dataset: 'chain' }),
  ];
}

/** Each asks for something new in every round. */
export function lookups({ size, chain, blockHash }: Inputs, round: number): Step[] {
  const some = Math.floor((size * (round + 0.5)) / 100);
  return [
    step('block hash', 'resolve', { text: blockHash(some) }, 'fixed'),
    step('transaction hash', 'resolve', { text: chain.transactionHashes[round] }, 'fixed'),
    step(
      "one case's events",
      'events',
      { dataset: 'types', query: `case:C${Math.floor(some / 10)}` },
      'fixed',
    ),
  ];
}

export function sections(setting: Setting): Sections {
  const shapes = Object.entries(SHAPES).map(([shape, name]) => [
    `Shape: ${name}`,
    ofShape(shape as Shape, setting),
  ]);
  return {
    Import: imports(setting),
    'Formats, at a tenth of the size': formats(setting),
    'Sources, at a tenth of the size': sources(setting),
    'Count under a filter': filters(setting),
    Charts: charts(setting),
    ...Object.fromEntries(shapes),
  };
}

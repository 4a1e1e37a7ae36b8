// All that a store should hold, as plain data, and the same as read from a store.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { BucketAccess } from '../../src/shared/buckets';
import type { Retention } from '../../src/shared/store';
import type { TestStore } from '../support/store';
import { countBy, inOrder, isoOf, NaiveLog } from '../engine/log-model/naive';
import { TrueChain } from '../engine/model/chain';
import { NaiveStore } from '../engine/model/naive';

/** A chain, a log, and a log whose raw log is off. */
export type Name = 'chain' | 'log' | 'counted';
export const EXPORTED_FILE = 'events.jsonl';

interface Kept {
  retention?: Retention;
  bucket?: BucketAccess;
}

export class Model {
  readonly datasets = new Map<Name, Kept>();
  readonly truth: TrueChain;
  chain = new NaiveStore();
  log = new NaiveLog();
  /** The first file of each import that can be undone. */
  imports: string[] = [];
  counted = new NaiveLog();
  settings = {};
  /** Whether each is paused. */
  readonly sources = new Map<string, boolean>();
  /** A file's types of events, or a folder's days. */
  readonly exports: Record<string, string[]> = {};

  constructor(blocks: ConstructorParameters<typeof TrueChain>[0]) {
    this.truth = new TrueChain(blocks);
  }

  /** Makes the dataset if need be. */
  dataset(name: Name) {
    if (!this.datasets.has(name)) this.datasets.set(name, {});
    return this.datasets.get(name)!;
  }

  delete(name: Name) {
    this.datasets.delete(name);
    if (name === 'chain') this.chain = new NaiveStore();
    else this[name] = new NaiveLog();
    if (name === 'log') this.imports = [];
  }

  contentOf(name: Name): unknown {
    if (name === 'counted') return countBy(this.counted.events, ({ activity }) => activity);
    if (name === 'log')
      return inOrder(this.log.events).map((e) => [e.case, e.activity, isoOf(e.time), e.team, e.cost].join());
    const { blocks, transactions } = this.chain;
    return [blocks.size, transactions.size, ...this.chain.events().map(chainLine)];
  }

  /** Enough to tell any two models apart. */
  outline() {
    const datasets = [...this.datasets].map(([name, { retention, bucket }]) => [
      name,
      {
        retention,
        bucket: bucket?.url,
        undoes: name === 'log' ? this.imports.at(-1) : undefined,
        content: this.contentOf(name),
      },
    ]);
    const { settings, sources, exports } = this;
    return {
      datasets: Object.fromEntries(datasets),
      settings,
      sources: Object.fromEntries(sources),
      exports,
    };
  }
}

const chainLine = (e) =>
  [e.id, e.time, e.blockHash, e.transactionHash, e.address, e.topics, e.data.length].join();

type Caller = Pick<TestStore, 'call'>;

export async function contentOf(store: Caller, { name: dataset, blocks, transactions }: any) {
  if (dataset === 'counted') {
    const { nodes } = await store.call('dfg', { dataset });
    return Object.fromEntries(nodes.map(({ type, count }) => [type, count]));
  }
  const { events } = await store.call('events', { dataset, oldestFirst: true, limit: 1000 });
  if (dataset === 'chain') return [blocks, transactions, ...events.map(chainLine)];
  return events.map((e: any) => [e.case, e.type, e.time, e.attributes.team, e.attributes.cost].join());
}

function exportsIn(folder: string) {
  const read = (name: string) => {
    if (name === EXPORTED_FILE)
      return readFileSync(join(folder, name), 'utf8').split('\n').filter(Boolean).map(typeOfLine).sort();
    const isWhole = (day: string) => {
      const part = join(folder, name, day, 'part-0.parquet');
      return existsSync(part) && /^PAR1.+PAR1$/s.test(readFileSync(part, 'latin1'));
    };
    return readdirSync(join(folder, name)).map((day) => (isWhole(day) ? day : `${day}, cut short`));
  };
  const shown = readdirSync(folder).filter((name) => !name.startsWith('.'));
  return Object.fromEntries(shown.map((name) => [name, read(name)]));
}

function typeOfLine(line: string): string {
  const event = JSON.parse(line);
  return event.type ?? event.activity;
}

export async function outlineOf(store: Caller, exports: string): Promise<ReturnType<Model['outline']>> {
  const datasets = {};
  for (const summary of (await store.call('datasets', {})).datasets)
    datasets[summary.name] = {
      retention: summary.retention ?? undefined,
      bucket: summary.bucket?.url,
      undoes: summary.lastImport?.files[0].split('/').at(-1),
      content: await contentOf(store, summary),
    };
  const { sources } = await store.call('sources', {});
  return {
    datasets,
    settings: (await store.call('settings', {})).chosen,
    sources: Object.fromEntries(sources.map(({ dataset, state }) => [dataset, state === 'paused'])),
    exports: exportsIn(exports),
  };
}

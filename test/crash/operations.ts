// For each phase, the next operation that leads to it: one of the phase itself, or else one that it needs first.
import { writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import fc from 'fast-check';
import { addressOf, sourceId } from '../../src/main/host/live/address';
import type { BucketAccess } from '../../src/shared/buckets';
import { ORIGINS, someEvent, toCsv, toEvent } from '../engine/log-model/inputs';
import { dayOf, inOrder, isoOf } from '../engine/log-model/naive';
import { deliver, LAST_BLOCK, someView, toBatch, toRecords } from '../engine/model/chain';
import { times } from '../support/records';
import type { Dice } from './dice';
import { EXPORTED_FILE, type Model, type Name } from './model';
import type { Command, Order } from './protocol';

export interface Operation extends Omit<Order, 'fault'> {
  /** What it does to the model. */
  apply?(model: Model): unknown;
}

export interface Scene {
  dice: Dice;
  model: Model;
  /** Another model in the same state, to try things on. */
  copy(): Model;
  inputs: string;
  exports: string;
  newBucket(): BucketAccess;
}

const HOUR = 3600e6;
const ORIGIN = ORIGINS[1];
let files = 0;

const call = (method: string, params: object): Command => ({ do: 'call', method, params });
const some = <T>({ dice }: Scene, most: number, each: fc.Arbitrary<T>) =>
  times(1 + dice.below(most), () => dice.draw(each));
const someDeliveries = (scene: Scene, most: number) =>
  [
    { block: scene.dice.below(LAST_BLOCK), shape: 'whole' as const, picks: 0 },
    ...some(scene, most, someView),
  ].map((view) => deliver(scene.model.truth, view));
const someEvents = (scene: Scene, most: number) =>
  some(scene, most, someEvent).map((event) => toEvent(event, ORIGIN, false));
const someDataset = ({ dice }: Scene) => dice.pick(['chain', 'log'] as const);

function inputFile({ inputs }: Scene, extension: string, text: string) {
  const path = join(inputs, `${++files}.${extension}`);
  writeFileSync(path, text);
  return path;
}

/** Now and then, a background job runs beside a commit. */
const sometimesUpkeep = ({ dice, model }: Scene, dataset: Name): Command | undefined =>
  model.datasets.has(dataset) && dice.share() < 0.25
    ? { do: 'upkeep', dataset, effort: 'thorough', jobs: 2 }
    : undefined;

function appendToChain(scene: Scene): Operation {
  const deliveries = someDeliveries(scene, 4);
  return {
    phase: 'chain append',
    command: { do: 'append', dataset: 'chain', batch: toBatch(deliveries) },
    beside: sometimesUpkeep(scene, 'chain'),
    apply: (model) => (model.dataset('chain'), model.chain.add(deliveries)),
  };
}

function importChain(scene: Scene): Operation {
  const deliveries = someDeliveries(scene, 12);
  const lines = toRecords(deliveries).map((record) => `${JSON.stringify(record)}\n`);
  return {
    phase: 'chain import',
    command: call('import', { dataset: 'chain', paths: [inputFile(scene, 'ndjson', lines.join(''))] }),
    apply: (model) => (model.dataset('chain'), model.chain.add(deliveries)),
  };
}

function fork(scene: Scene): Operation {
  const { dice, model } = scene;
  if (model.chain.blocks.size < 3) return appendToChain(scene);
  const from = dice.pick([...model.chain.blocks.keys()]);
  const { truth } = scene.copy();
  truth.fork(from);
  const length = Math.min(dice.below(4), LAST_BLOCK - from + 1);
  const branch = times(length, (at) => deliver(truth, { block: from + at, shape: 'whole', picks: 0 }));
  return {
    phase: 'fork',
    command: { do: 'append', dataset: 'chain', batch: toBatch(branch), forkFrom: from },
    beside: sometimesUpkeep(scene, 'chain'),
    apply({ truth, chain }) {
      truth.fork(from);
      chain.drop((block) => block >= from);
      chain.add(branch);
    },
  };
}

function appendToLog(scene: Scene): Operation {
  const events = someEvents(scene, 8);
  const lines = events.map((event) => JSON.stringify({ ...event, time: isoOf(event.time) })).join('\n');
  return {
    phase: 'log append',
    command: call('append', { dataset: 'log', lines }),
    beside: sometimesUpkeep(scene, 'log'),
    apply(model) {
      const { log } = model;
      model.dataset('log');
      log.import([events], 'append');
      // No undo takes them back.
      const added = log.events.slice(log.history.pop()!.length);
      log.history.forEach((earlier, at) => (log.history[at] = [...earlier, ...added]));
    },
  };
}

function importLog(scene: Scene, dataset: 'log' | 'counted' = 'log'): Operation {
  const { dice } = scene;
  const inputs = times(1 + dice.below(2), () => someEvents(scene, 20));
  const paths = inputs.map((events) => inputFile(scene, 'csv', toCsv(events, false)));
  const onOverlap =
    dataset === 'log' ? dice.pick(['skip', 'append', 'replace', 'replace'] as const) : 'append';
  return {
    phase: dataset === 'log' ? 'log import' : 'import to counters',
    command: call('import', { dataset, paths, onOverlap, keepEvents: dataset === 'log' }),
    apply(model) {
      model.dataset(dataset);
      model[dataset].import(inputs, onOverlap);
      if (dataset === 'log') model.imports.push(basename(paths[0]));
    },
  };
}

function undo(scene: Scene): Operation {
  if (scene.model.imports.length < 2) return importLog(scene);
  return {
    phase: 'undo',
    command: call('undo', { dataset: 'log' }),
    apply: ({ log, imports }) => (log.undo(), imports.pop()),
  };
}

const grow = (scene: Scene, dataset: Name) =>
  dataset === 'counted'
    ? importLog(scene, dataset)
    : scene.dice.pick(dataset === 'chain' ? [appendToChain, importChain] : [appendToLog, importLog])(scene);

function retain(scene: Scene): Operation {
  const { dice, model } = scene;
  const dataset = someDataset(scene);
  const places =
    dataset === 'chain' ? [...model.chain.blocks.keys()] : model.log.events.map(({ time }) => time);
  if (places.length < 4) return grow(scene, dataset);
  const place = places.sort((a, b) => a - b)[dice.below(places.length * 0.7)];
  // An hour before an event is far from any other, so the time that a run takes does not matter.
  const retention =
    dataset === 'chain'
      ? { fromBlock: place }
      : { maxAgeSeconds: Math.round(Date.now() / 1000 - (place - HOUR) / 1e6) };
  return {
    phase: 'retention',
    command: call('retain', { dataset, retention }),
    apply(model) {
      model.dataset(dataset).retention = retention;
      if (dataset === 'chain') return model.chain.drop((block) => block < place);
      const kept = model.log.events.filter(({ time }) => time > place - HOUR);
      if (kept.length === model.log.events.length) return;
      model.log.keepOnly(kept);
      model.imports = [];
    },
  };
}

/** A policy would go on trimming, which the model does not follow. */
export function liftRetention({ model }: Scene): Operation | undefined {
  const [dataset] = [...model.datasets].find(([, { retention }]) => retention) ?? [];
  return (
    dataset && {
      phase: 'preparation',
      command: call('retain', { dataset, retention: null }),
      apply: (model) => delete model.dataset(dataset).retention,
    }
  );
}

/** Half of the time it adds rows, so that there is something to do. */
const withRows = (operation: (dataset: Name, scene: Scene) => Operation) => (scene: Scene) => {
  const dataset = someDataset(scene);
  const isReady = scene.model.datasets.has(dataset) && scene.dice.share() < 0.5;
  return isReady ? operation(dataset, scene) : grow(scene, dataset);
};

const upkeep = withRows((dataset, { dice }) => ({
  phase: 'upkeep',
  command: { do: 'upkeep', dataset, effort: dice.pick(['routine', 'thorough'] as const), jobs: 12 },
}));

const remove = (phase: string, dataset: Name): Operation => ({
  phase,
  command: call('delete', { dataset }),
  apply: (model) => model.delete(dataset),
});

function deletion(scene: Scene) {
  const dataset = scene.dice.pick(['chain', 'log', 'counted'] as const);
  return scene.model.datasets.has(dataset) ? remove('deletion', dataset) : grow(scene, dataset);
}

const upload = withRows((dataset, scene) => {
  const bucket = scene.model.dataset(dataset).bucket ?? scene.newBucket();
  return {
    phase: 'upload',
    command: call('offload', { dataset, bucket }),
    apply: (model) => (model.dataset(dataset).bucket = bucket),
  };
});

const onceOffloaded = (operation: (dataset: Name) => Operation) => (scene: Scene) => {
  const [dataset] = scene.dice.shuffle([...scene.model.datasets]).find(([, { bucket }]) => bucket) ?? [];
  return dataset ? operation(dataset) : upload(scene);
};

function changeSettings({ dice }: Scene): Operation {
  const settings = { segmentRows: 1000 + dice.below(9000) };
  return {
    phase: 'settings',
    command: call('settings', settings),
    apply: (model) => (model.settings = settings),
  };
}

/** Its file stays empty, so it brings no events. */
function changeSource({ model, inputs }: Scene): Operation {
  const [dataset, source] = ['followed', join(inputs, 'followed.jsonl')];
  writeFileSync(source, '', { flag: 'a' });
  const id = sourceId(dataset, addressOf(source));
  const isPaused = model.sources.get(dataset);
  if (isPaused)
    return {
      phase: 'sources',
      command: call('removeSource', { id }),
      apply: ({ sources }) => sources.delete(dataset),
    };
  return {
    phase: 'sources',
    command: isPaused === undefined ? call('follow', { dataset, source }) : call('pauseSource', { id }),
    apply: ({ sources }) => sources.set(dataset, isPaused !== undefined),
  };
}

function exportLog(scene: Scene): Operation {
  const events = inOrder(scene.model.log.events);
  if (events.length === 0) return importLog(scene);
  const byDay = scene.dice.share() < 0.5;
  const name = byDay ? `days-${++files}` : EXPORTED_FILE;
  const content = byDay
    ? [...new Set(events.map(({ time }) => `day=${dayOf(time, 'UTC')}`))]
    : events.map((e) => e.activity).sort();
  return {
    phase: 'export',
    command: call('export', { dataset: 'log', path: join(scene.exports, name), byDay }),
    apply: ({ exports }) => (exports[name] = content),
  };
}

export const LOCAL_PHASES = {
  'chain append': appendToChain,
  'log append': appendToLog,
  'chain import': importChain,
  'log import': importLog,
  'import to counters': (scene: Scene) => importLog(scene, 'counted'),
  undo,
  fork,
  seal: upkeep,
  'index build': upkeep,
  compaction: upkeep,
  counting: upkeep,
  retention: retain,
  deletion,
  settings: changeSettings,
  sources: changeSource,
  export: exportLog,
};

export const BUCKET_PHASES = {
  upload,
  recall: onceOffloaded((dataset) => ({
    phase: 'recall',
    command: call('offload', { dataset, bucket: null }),
    apply: (model) => delete model.dataset(dataset).bucket,
  })),
  'deletion in a bucket': onceOffloaded((dataset) => remove('deletion in a bucket', dataset)),
};

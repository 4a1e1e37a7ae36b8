// The process that is killed. It holds a real store, and does one order at a time. Tasks run on its own thread.
import { LocalService } from '../../../src/main/api/local';
import { ensureSecret, readSecret } from '../../../src/main/api/secret';
import type { Batch } from '../../../src/main/engine/store/batch';
import { settingsFor, type Settings } from '../../../src/main/engine/store/settings';
import type { Runner } from '../../../src/main/engine/workshop';
import { openHost, type Host } from '../../../src/main/host/host';
import { toOutcome, unwrap } from '../../../src/shared/errors';
import { inlineRunner } from '../../support/store';
import { leftoversOf } from '../listing';
import type { Command, Order } from '../protocol';
import { report, running, state } from './faults';
import { wrapFileSystem } from './file-system';
import { makeRoom, wrapLevel } from './level';

let host: Host;
let service: LocalService;
let settings: Settings;

/** A background job shows what it is by its task. */
const runner: Runner = (call, transfer) => {
  const job = running.getStore();
  if (job?.phase === 'upkeep') {
    const seals = call.task === 'rewrite' && (call.input as { tail?: unknown }[]).some(({ tail }) => tail);
    job.phase = seals
      ? 'seal'
      : ({ rewrite: 'compaction', buildIndex: 'index build' }[call.task] ?? 'counting');
  }
  return inlineRunner(call, transfer);
};

async function open(directory: string) {
  host = await openHost(directory, { settings, runner, background: false });
  service = new LocalService(host);
  try {
    await ensureSecret(directory);
  } catch (error) {
    await service.close();
    throw error;
  }
  return readSecret(directory);
}

async function run(command: Command) {
  switch (command.do) {
    case 'open':
      settings = { ...settingsFor(), ...command.settings };
      return open(command.directory);
    case 'call':
      // The method `settings` would undo the tiny sizes.
      return unwrap(
        await service
          .request(command.method, command.params)
          .finally(() => (host.engine.settings = settings)),
      );
    case 'append': {
      const { dataset, batch, forkFrom } = command;
      const following = forkFrom === undefined ? undefined : { forkFrom };
      const provenance = { claims: [], facts: [], inputLabels: ['the test'], following };
      return host.engine.append(host.engine.datasetFor(dataset, 'evm'), batch as Batch, provenance);
    }
    case 'upkeep': {
      const work = () => host.engine.upkeepOf(command.dataset).work(command.effort);
      for (let job = 0; job < command.jobs && (await running.run({ phase: 'upkeep' }, work)); job++);
      return;
    }
    case 'list leftovers':
      return leftoversOf(host.engine);
    case 'make room':
      return makeRoom();
  }
}

async function obey({ phase, command, beside, fault }: Order) {
  Object.assign(state, { fault, steps: {}, refused: undefined });
  const [outcome, other] = await Promise.all(
    [command, beside].map((each) => toOutcome(() => each && running.run({ phase }, () => run(each)))),
  );
  const { steps, refused } = state;
  report({ outcome: 'error' in other && !refused ? other : outcome, steps, refused });
}

await wrapFileSystem();
wrapLevel();
process.on('message', (order: Order) => void obey(order));
process.on('disconnect', () => process.exit());

// WAKELINE_KILLS and WAKELINE_FILLS widen the run and print its tally. WAKELINE_SEED is the first store's seed.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { S3 } from '../bucket/support';
import { MODEL_RUN } from '../support/store';
import { BUCKET_PHASES, LOCAL_PHASES } from './operations';
import { Tally } from './tally';
import { AT_REST, Trial } from './trial';
import { buildVictim } from './victim';

const { WAKELINE_KILLS, WAKELINE_FILLS } = process.env;
const LOCAL = Object.keys(LOCAL_PHASES);
const IN_BUCKETS = S3 ? Object.keys(BUCKET_PHASES) : [];
const NO_TIME_LIMIT = 0;
/** A wide run takes minutes, so it shows how far it has come. */
const STORES_PER_TALLY = 10;

const folder = mkdtempSync(join(tmpdir(), 'wakeline-victim-'));
let program: string;

beforeAll(async () => void (program = await buildVictim(folder)));
afterAll(() => rmSync(folder, { recursive: true }));

/** Takes one store after another through its phases, until there were `least` faults and each phase has had one. */
async function campaign(
  subject: 'kills' | 'full disks',
  least: string | undefined,
  suffer: (trial: Trial, phases: string[]) => Promise<void>,
) {
  const tally = new Tally(subject);
  const isDone = () =>
    tally.totals[subject] >= Number(least ?? 1) &&
    [...LOCAL, ...IN_BUCKETS, 'creation', 'recovery'].every((phase) => tally.phases[phase] > 0);
  for (let seed = MODEL_RUN.seed; !isDone(); seed++) {
    const trial = new Trial(seed, program, tally);
    const { dice } = trial;
    const phases =
      S3 && seed % 2 === 0
        ? ['upload', ...dice.shuffle([...IN_BUCKETS, 'upload', dice.pick(LOCAL)])]
        : dice.shuffle(LOCAL);
    try {
      await suffer(trial, phases);
      await trial.finish();
      tally.add('stores');
    } catch (error) {
      console.error(`This failed in the store of WAKELINE_SEED=${seed}, after:\n${String(tally)}`);
      throw error;
    } finally {
      await trial.remove();
    }
    if (least && (isDone() || tally.totals.stores % STORES_PER_TALLY === 0))
      process.stdout.write(`\n${String(tally)}\n`);
  }
  return tally;
}

test.skipIf(process.platform === 'win32')(
  'a kill or a power cut in any phase loses nothing acknowledged, and shows nothing half done',
  async () => {
    const { totals } = await campaign('kills', WAKELINE_KILLS, async (trial, phases) => {
      for (const [at, phase] of ['creation', ...phases, AT_REST].entries()) {
        await trial.kill(phase);
        if (at % 6 === 3)
          for (let left = trial.dice.pick([1, 2]); left > 0; left--) await trial.kill('recovery');
        await trial.check();
      }
    });
    expect(totals['unsynced changes lost']).toBeGreaterThan(0);
    expect(totals['operations in flight found whole']).toBeGreaterThan(0);
    expect(totals['operations in flight found absent']).toBeGreaterThan(0);
  },
  NO_TIME_LIMIT,
);

test.skipIf(process.platform !== 'linux')(
  'a full disk in any phase is a clear error, loses nothing, and is over once there is room',
  async () => {
    const { steps } = await campaign('full disks', WAKELINE_FILLS, async (trial, phases) => {
      await trial.fill('creation');
      for (const [at, phase] of phases.entries()) {
        await trial.fill(phase);
        if (at % 6 !== 4) continue;
        // What a torn log has swallowed shows only when it is read again.
        await trial.killAtRest();
        await trial.check();
        await trial.fill('recovery');
      }
    });
    expect(Object.keys(steps)).toEqual(expect.arrayContaining(['write', 'write of the catalog']));
  },
  NO_TIME_LIMIT,
);

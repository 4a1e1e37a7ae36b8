// One store, from its creation through many lives of the child, beside the model of what it should hold.
import assert from 'node:assert/strict';
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { BucketAccess } from '../../src/shared/buckets';
import { unwrap, type ErrorData } from '../../src/shared/errors';
import { newFolder } from '../bucket/support';
import { someBlocks } from '../engine/model/chain';
import { TestStore } from '../support/store';
import { expectNoDamage, expectNothingLeft, expectSameAnswers, expectWholeManifest } from './checks';
import { Dice } from './dice';
import { Disk } from './disk';
import { leftoversOf } from './listing';
import { Model, outlineOf } from './model';
import { BUCKET_PHASES, liftRetention, LOCAL_PHASES, type Operation, type Scene } from './operations';
import type { Fault, Place, Reply } from './protocol';
import type { Tally } from './tally';
import { Victim } from './victim';

const PHASES = { ...LOCAL_PHASES, ...BUCKET_PHASES };
/** The phase of a kill that comes right after an operation has been acknowledged. */
export const AT_REST = 'at rest';
const MOST_TRIES = 200;
const STEPS_OF_CREATION = 28;
const KILLS = ['kill before', 'kill during', 'kill after'] as const;
/** These commit first and then do more, so they may fail with their commit made. */
const MAY_FAIL_LATE = ['retention', 'upload'];

export class Trial implements Scene {
  readonly dice: Dice;
  model: Model;
  private readonly folder = mkdtempSync(join(tmpdir(), 'wakeline-crash-'));
  readonly inputs = join(this.folder, 'inputs');
  private readonly root = join(this.folder, 'disk');
  readonly exports = join(this.root, 'exports');
  private readonly directory = join(this.root, 'new', 'folders', 'store');
  private readonly blocks;
  private readonly disk: Disk;
  private readonly acknowledged: Operation[] = [];
  private inFlight: Operation | undefined;
  private secret: unknown;
  private readonly buckets: BucketAccess[] = [];
  private readonly pastContents: unknown[] = [];
  /** The steps that each phase took when it last ran. */
  private readonly steps: Reply['steps'] = {};
  private victim: Victim | undefined;
  private checker: TestStore | undefined;

  constructor(
    seed: number,
    private readonly program: string,
    private readonly tally: Tally,
  ) {
    this.dice = new Dice(seed);
    this.blocks = this.dice.draw(someBlocks);
    this.model = this.copy();
    for (const folder of [this.inputs, this.exports]) mkdirSync(folder, { recursive: true });
    this.disk = new Disk(this.root, this.dice);
  }

  copy() {
    const model = new Model(this.blocks);
    for (const operation of this.acknowledged) operation.apply?.(model);
    return model;
  }

  newBucket() {
    this.buckets.push(newFolder());
    return this.buckets.at(-1)!;
  }

  /** Kills the child in the phase. Leaves the store as the kill did, unchecked. */
  async kill(phase: string) {
    if (phase === AT_REST) {
      await this.warmUp(phase);
      await this.perform(this.dice.pick(Object.values(LOCAL_PHASES))(this));
      return this.killAtRest();
    }
    const isOpening = phase === 'creation' || phase === 'recovery';
    if (!isOpening) await this.warmUp(phase);
    for (let tries = 0; tries < MOST_TRIES; tries++) {
      const operation = isOpening ? this.opening(phase) : this.towards(phase);
      if (await this.perform(operation, this.faultIn(phase, this.dice.pick(KILLS)))) return;
      if (!isOpening) continue;
      // It took fewer steps than the last time.
      await this.killAtRest();
      if (phase === 'creation') return;
    }
    throw new Error(`No kill landed in ${phase}.`);
  }

  /** Fills the disk in the phase, makes room, and has the same child do the operation again. */
  async fill(phase: string) {
    const isOpening = phase === 'creation' || phase === 'recovery';
    // It may have been opened with no tail.
    if (phase === 'seal') await this.killAtRest();
    if (!isOpening) await this.warmUp(phase);
    for (let tries = 0; tries < MOST_TRIES; tries++) {
      if (isOpening) await this.killAtRest();
      const operation = isOpening ? this.opening(phase) : this.towards(phase);
      const reply = (await this.send(operation, this.faultIn(phase, 'fill'))) as Reply;
      const { outcome, refused } = reply;
      const hasFailed = 'error' in outcome && !!refused;
      if (hasFailed) await this.expectRefusal(operation, outcome.error, isOpening);
      else this.acknowledge(operation, reply);
      await this.send({ phase: 'preparation', command: { do: 'make room' } });
      if (refused) this.tally.count('full disks', refused);
      if (hasFailed && (await this.repeat(operation, refused))) return this.check();
      if (refused?.phase === phase || phase === 'creation') return;
    }
    throw new Error(`The disk was never full in ${phase}.`);
  }

  /** Opens a copy, so that the next life of the child finds what the last one left. */
  async check() {
    const store = (this.checker ??= await TestStore.open({ graceMs: 0 }));
    await store.restart(() => {
      rmSync(store.directory, { recursive: true });
      if (existsSync(this.directory)) cpSync(this.directory, store.directory, { recursive: true });
    });
    assert.deepEqual(leftoversOf(store.host.engine), []);
    const found = await outlineOf(store, this.exports);
    if (this.inFlight) {
      const isWhole = this.showsWhole(found, this.inFlight);
      if (isWhole) this.record(this.inFlight);
      this.tally.add(isWhole ? 'operations in flight found whole' : 'operations in flight found absent');
      this.inFlight = undefined;
    }
    assert.deepEqual(found, this.model.outline());
    await expectSameAnswers(store, this.model, this.dice);
    for (const [name, { bucket }] of this.model.datasets)
      if (bucket) await expectWholeManifest(name, bucket, this.pastContents);
    // It would mend a bucket that the copy shares with the store.
    if (this.buckets.length === 0) await expectNoDamage(store);
  }

  async finish() {
    await this.killAtRest();
    await this.check();
    await expectNothingLeft(this.checker!, this.buckets);
  }

  async remove() {
    await this.victim?.kill();
    await this.checker?.remove();
    rmSync(this.folder, { recursive: true });
  }

  async killAtRest() {
    if (!this.victim) return;
    await this.victim.kill();
    this.afterKill({ phase: AT_REST, step: 'none' });
  }

  /** Where the catalog failed it is now reopened, and half of the time killed in that. Says whether it was. */
  private async repeat(operation: Operation, refused: Place) {
    const { dice } = this;
    const { phase } = operation;
    const step = dice.pick(['opening of the catalog', 'write of the catalog']);
    const isAimed = refused.step.includes('catalog') && operation.apply && dice.share() < 0.5;
    const fault = { phase, step, after: 0, kind: dice.pick(KILLS), share: dice.share() };
    if (await this.perform(operation, isAimed ? fault : undefined)) return true;
    const reply = await this.send({ phase: 'preparation', command: { do: 'list leftovers' } });
    // Files of a commit that was in doubt wait for the dataset's next one.
    if (!refused.step.includes('catalog')) assert.deepEqual((reply as Reply).outcome, { result: [] });
    return false;
  }

  /** Says whether the child died. */
  private async perform(operation: Operation, fault?: Fault) {
    const answer = await this.send(operation, fault);
    if ('killed' in answer) {
      if (operation.apply) this.inFlight = operation;
      this.afterKill(answer.killed);
    } else this.acknowledge(operation, answer);
    return 'killed' in answer;
  }

  private afterKill(place: Place) {
    this.victim = undefined;
    this.tally.count('kills', place);
    const power = this.dice.pick(['stays', 'loses all', 'loses some']);
    if (power === 'stays') return;
    this.tally.add('kills with a power cut');
    this.tally.add('unsynced changes lost', this.disk.cutPower(power === 'loses all'));
  }

  private showsWhole(found: unknown, operation: Operation) {
    const whole = this.copy();
    operation.apply?.(whole);
    return isDeepStrictEqual(found, whole.outline());
  }

  /** The error names the cause, and the store still answers, as it did before. */
  private async expectRefusal(operation: Operation, { code, message }: ErrorData, isOpening: boolean) {
    assert.match(
      `${code}: ${message}`,
      isOpening ? /^(IO|STORE_UNUSABLE): .*disk is full/ : /^IO: .*disk is full/,
    );
    // Segments in a bucket need room to be fetched.
    if (isOpening || this.buckets.length > 0) return;
    const found = await outlineOf(this.victim!, this.exports);
    if (!MAY_FAIL_LATE.includes(operation.phase) || !this.showsWhole(found, operation))
      assert.deepEqual(found, this.model.outline());
    assert.deepEqual(readdirSync(join(this.directory, 'scratch')), []);
  }

  private opening(phase: string): Operation {
    const { dice, directory } = this;
    const settings = {
      pageRows: dice.pick([2, 5]),
      segmentRows: dice.pick([12, 40]),
      tailBatchBytes: phase === 'seal' ? 1e6 : dice.pick([0, 2500, 1e6]),
      tailBatches: dice.pick([2, 5]),
      windowPages: dice.pick([20, 100]),
      runKeys: dice.pick([30, 200]),
      chunkBytes: dice.pick([2000, 1e6]),
      overlapAgeMs: 0,
      graceMs: 0,
      diskCacheBytes: dice.pick([0, 6000]),
    };
    return { phase: phase === 'creation' ? phase : 'recovery', command: { do: 'open', directory, settings } };
  }

  /** Opens the store if need be, and does an operation or two of any kind. */
  private async warmUp(phase: string) {
    if (!this.victim) await this.perform(this.opening(phase));
    for (let left = this.dice.below(3); left > 0; left--)
      await this.perform(this.towards(this.dice.pick(['chain append', 'log append', 'fork', 'seal', phase])));
  }

  private towards(phase: string): Operation {
    return liftRetention(this) ?? (PHASES[phase] ?? PHASES.seal)(this);
  }

  /** Each sort of step is as likely as another, or most faults would land among the writes to scratch. */
  private faultIn(phase: string, kind: Fault['kind']): Fault | undefined {
    const { dice } = this;
    const share = dice.share();
    const steps = this.steps[phase];
    if (phase === 'creation') return { phase, kind, share, after: dice.below(STEPS_OF_CREATION) };
    if (!steps)
      return phase === 'recovery'
        ? { phase, kind, share, step: 'opening of the catalog', after: 0 }
        : undefined;
    const step = dice.pick([...new Set(steps)]);
    return { phase, kind, share, step, after: dice.below(steps.filter((each) => each === step).length) };
  }

  private async send({ phase, command, beside }: Operation, fault?: Fault) {
    this.victim ??= new Victim(this.program, (synced) => this.disk.note(synced));
    const answer = await this.victim.send({ phase, command, beside, fault });
    if ('steps' in answer && !answer.refused) Object.assign(this.steps, answer.steps);
    return answer;
  }

  private acknowledge(operation: Operation, { outcome }: Reply) {
    const result = unwrap(outcome);
    if (operation.command.do === 'open') assert.deepEqual(result, (this.secret ??= result));
    // An export clears away the drafts of those that were killed.
    if (operation.phase === 'export')
      assert.deepEqual(
        readdirSync(this.exports).filter((name) => name.startsWith('.')),
        [],
      );
    this.record(operation);
    this.tally.add('operations acknowledged');
  }

  private record(operation: Operation) {
    this.acknowledged.push(operation);
    operation.apply?.(this.model);
    for (const [name, { bucket }] of this.model.datasets)
      if (bucket) this.pastContents.push(this.model.contentOf(name));
  }
}

import type { BlockId } from '../../../../shared/chain';
import { WakelineError } from '../../../../shared/errors';
import { isSameHash } from '../../../../shared/hashes';
import { sizeOf, type Range } from '../../../../shared/ranges';
import type { Following } from '../../../engine/commit';
import type { Dataset } from '../../../engine/dataset';
import {
  Diverged,
  isLink,
  NEAR_HEAD,
  Unsettled,
  type ChainSource,
  type Stretch,
} from '../../../sources/chain/chain-source';
import type { FollowContext } from '../follower';
import { findFork } from './fork-point';
import {
  checkFacts,
  isSameInstance,
  nextPosition,
  POSITION,
  readOrigin,
  signOfReset,
  type Origin,
  type Signs,
} from './origin';
import { joined, oneAhead, storeLines } from './store-stretches';
import { knownBlock } from './stored-blocks';
import { WantedBlocks } from './wanted-blocks';

/** Servers behind one URL often differ by a block, so only lag that lasts is worth a word. */
const QUIET_ROUNDS_BEHIND = 2;

/** One look at the source's head, and the work that follows from it. */
interface Round {
  head: BlockId;
  origin: Origin;
  /** The first block that is asked for. */
  first: number;
}

/** Brings a dataset level with a source, a round at a time. Each round starts from what is stored. */
export class ChainFollower {
  private readonly wanted: WantedBlocks;
  private origin: Origin | undefined;
  private roundsBehind = 0;
  private wasLevel = false;
  /** Commits so far. */
  steps = 0;

  constructor(
    private readonly context: FollowContext,
    private readonly source: ChainSource,
    isLocal: boolean,
  ) {
    this.wanted = new WantedBlocks(source, context.settings, isLocal);
  }

  private get dataset(): Dataset {
    const { engine, settings } = this.context;
    const { kind } = this.source;
    const other = engine.datasets.find(
      ({ name, schema }) => name === settings.dataset && schema.name !== kind,
    );
    if (!other) return engine.datasetFor(settings.dataset, kind);
    const cause = `The dataset "${other.name}" is of the kind "${other.schema.name}", and the source is "${kind}".`;
    throw new WakelineError('CONFLICT', `${cause} Follow it into another dataset.`);
  }

  /** After a broken connection, another node may be at the URL. */
  forgetOrigin(): void {
    this.origin = undefined;
  }

  /** Returns whether `to` is reached. */
  async round(): Promise<boolean> {
    const { context, wanted } = this;
    const head = await this.source.head();
    if (!head) {
      context.report({ phase: 'live', headBlock: null, lag: 0 });
      return false;
    }
    const newest = await this.known();
    const isBehind = newest !== undefined && head.number < newest.number;
    const origin = await this.originAt(head, isBehind || !newest);
    if (await this.startsOver(origin, { isBehind })) return this.round();

    const round = { head, origin, first: wanted.first(this.dataset.version, origin, head.number) };
    // Above the last hash that both have, there is no telling whether a source that is behind is on our branch.
    const reach = isBehind ? ((await this.known(head.number))?.number ?? -1) : head.number;
    const { to = Infinity } = context.settings;
    const range: Range = [round.first, Math.min(reach, to)];
    await wanted.dateBlocks(this.dataset.version, range);
    const missing = wanted.missing(this.dataset.version, range);
    try {
      // A block that follows the stored ones vouches for them by its link.
      if (missing.at(0)?.[0] !== (newest?.number ?? -1) + 1 && (await this.mendFork(round))) return false;
      this.roundsBehind = isBehind ? this.roundsBehind + 1 : 0;
      if (newest && this.roundsBehind > QUIET_ROUNDS_BEHIND) context.warn(behind(head, newest));
      else this.report(round);
      for (const each of missing) if (!(await this.fetch(round, each))) return false;
    } catch (error) {
      if (!(error instanceof Diverged) || !(await this.mendFork(round, error))) throw error;
      return false;
    }
    return to < Infinity && wanted.missing(this.dataset.version, [round.first, to]).length === 0;
  }

  private known(limit?: number): Promise<BlockId | undefined> {
    return this.dataset.read((version) => knownBlock(version, limit));
  }

  private async originAt(head: BlockId, isInDoubt: boolean): Promise<Origin> {
    const seen = this.origin?.head;
    const isStale = seen && seen.hash !== head.hash && (isInDoubt || seen.number === 0);
    if (!this.origin || isStale) this.origin = await readOrigin(this.source, head);
    checkFacts(this.dataset.version.record, this.origin);
    return this.origin;
  }

  /** If the source's chain is not the stored one, empties the dataset or stops, as the user says. */
  private async startsOver(origin: Origin, signs: Omit<Signs, 'hasSupplied'>): Promise<boolean> {
    const { context, dataset } = this;
    const sign = signOfReset(dataset.version.record, origin, { ...signs, hasSupplied: this.steps > 0 });
    if (!sign) return false;
    const cause = `The source's chain is not the one in "${dataset.name}": ${sign}. It may have been reset.`;
    const question = `${cause} Delete the stored blocks and follow the new chain (restart), or keep them (stop)?`;
    if ((await context.ask(question, ['restart', 'stop'])) === 'stop')
      throw new WakelineError('SOURCE', `${cause} Nothing was changed. Follow it into another dataset.`);
    await this.drop(origin, { startsOver: true });
    this.forgetOrigin();
    return true;
  }

  /** A commit that brings no blocks. */
  private async drop({ facts }: Origin, following: Following): Promise<void> {
    const { engine, signal } = this.context;
    await storeLines(engine, this.dataset, new Uint8Array(), { claims: [], facts, following }, signal);
    this.wanted.noteDropped(following.forkFrom ?? 0);
  }

  /** Returns whether any stored block was of another branch. */
  private async mendFork(round: Round, diverged?: Diverged): Promise<boolean> {
    const { source, dataset } = this;
    const { head } = round;
    // A development node is one server, so a head that has moved back is a revert.
    const neverLags = isSameInstance(dataset.version.record, round.origin);
    const evidence = { head, firstBlock: round.origin.firstBlock, neverLags, diverged };
    const fork = await dataset.read((version) => findFork(version, source, evidence));
    if (!fork) return false;
    const last = dataset.version.span?.[1] ?? fork.from;
    const isBehind = head.number < last;
    // One server of several may be late in leaving a branch that lost.
    if (isBehind && ((await source.head())?.number ?? 0) >= last)
      throw new Unsettled('The source has moved on.');
    this.forgetOrigin();
    const origin = await this.originAt(head, true);
    if (await this.startsOver(origin, { fork, isBehind })) return true;
    const { to = Infinity } = this.context.settings;
    const end = Math.min(head.number, Math.max(last, to));
    const mended = { ...round, origin };
    const { from } = fork;
    const mending =
      from <= end ? this.fetch(mended, [from, end], from) : this.drop(origin, { forkFrom: from });
    await (neverLags ? mending.catch(adviseOnFinality) : mending);
    this.report(mended);
    return true;
  }

  /** With `forkFrom`, the first commit drops the stored blocks from there on. False if the plan has gone stale. */
  private async fetch(round: Round, range: Range, forkFrom?: number): Promise<boolean> {
    const { source, context, dataset } = this;
    const { record, span } = dataset.version;
    const base = await this.known((forkFrom ?? Infinity) - 1);
    const parentHash = base?.number === range[0] - 1 ? base.hash : undefined;
    const stretches = source.read(range, { head: round.head.number, parentHash });
    const replacedTo = forkFrom === undefined ? undefined : span?.[1];
    for await (const stretch of oneAhead(joined(stretches, context.engine.settings.chunkBytes, replacedTo))) {
      await this.store(round, stretch, forkFrom);
      forkFrom = undefined;
      this.report(round);
      if (dataset.version.record.retention !== record.retention) return false;
    }
    return true;
  }

  private async store({ head, origin, first }: Round, stretch: Stretch, forkFrom?: number): Promise<void> {
    const { source, wanted, dataset } = this;
    const { engine, signal } = this.context;
    const base = await this.known(forkFrom === undefined ? head.number : forkFrom - 1);
    if (base) {
      const link = base.number === stretch.first - 1 ? stretch.parentHash : undefined;
      const hash = isLink(link) ? link : (await source.header(base.number))?.hash;
      if (hash && !isSameHash(hash, base.hash)) throw new Diverged([{ number: base.number, hash }]);
    }
    const range: Range = [stretch.first, stretch.last.number];
    const following = {
      forkFrom,
      finalized: finalizedUpTo(base && base.number > range[1] ? base : stretch.last, stretch.finalized),
      position: {
        source: POSITION,
        value: nextPosition(dataset.version.record, origin, first, wanted.isWhole),
      },
    };
    const claims = [{ filter: source.filter, ranges: [range] }];
    await storeLines(engine, dataset, stretch.json, { claims, facts: origin.facts, following }, signal);
    if (forkFrom !== undefined) wanted.noteDropped(forkFrom);
    wanted.noteStored(dataset.version, range);
    this.steps++;
  }

  private report({ head, first }: Round): void {
    const { version } = this.dataset;
    const { to = Infinity } = this.context.settings;
    const lag = sizeOf(this.wanted.missing(version, [first, Math.min(head.number, to)]));
    this.wasLevel = lag <= (this.wasLevel ? NEAR_HEAD : 0);
    const phase = this.wasLevel ? 'live' : 'backfilling';
    this.context.report({
      phase,
      firstBlock: first,
      block: version.span?.[1] ?? null,
      headBlock: head.number,
      lag,
    });
  }
}

/** The newest block that is both stored and final. */
function finalizedUpTo(newest: BlockId, finalized: BlockId | undefined): BlockId | undefined {
  if (!finalized || finalized.number < newest.number) return finalized;
  return finalized.number > newest.number || isSameHash(finalized.hash, newest.hash) ? newest : undefined;
}

/** Of development nodes, only anvil is believed when it calls a block final. */
function adviseOnFinality(error: unknown): never {
  if (!(error instanceof WakelineError) || error.code !== 'FORK') throw error;
  const fix =
    'Delete the dataset and follow again. Anvil finalizes nothing if started with --slots-in-an-epoch 1000000.';
  throw new WakelineError('FORK', `${error.message} ${fix}`);
}

function behind(head: BlockId, newest: BlockId): Error {
  const cause = `The source is at block ${head.number}, behind the stored block ${newest.number}.`;
  return new Error(`${cause} The stored blocks stay until it catches up or replaces them.`);
}

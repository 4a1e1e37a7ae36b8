import { WakelineError } from '../../../../shared/errors';
import { sizeOf, subtract, unite, type Range } from '../../../../shared/ranges';
import type { Retention } from '../../../../shared/store';
import type { Version } from '../../../engine/query/version';
import type { ChainSource } from '../../../sources/chain/chain-source';
import { positionOf, type Origin } from './origin';
import { missingBlocks } from './stored-blocks';

/** The most blocks that are fetched without a `from`: from this computer, and from any other. */
const UNASKED_BLOCKS = { local: 1_000_000, remote: 10_000 };
/** Fewer blocks are fetched sooner than their ages are found out. */
const WORTH_DATING = 16;
const SAY_WHERE = 'Say where to start (--from).';

/** Works out which blocks are still to be fetched. */
export class WantedBlocks {
  /** Fetched, and yet not provably whole, as when a node leaves out a system transaction. */
  private asGoodAsItGets: Range[] = [];
  private tooOld: { below: number; retention?: Retention } = { below: 0 };

  constructor(
    private readonly source: ChainSource,
    private readonly bounds: { from?: number; to?: number },
    private readonly isLocal: boolean,
  ) {}

  get isWhole(): boolean {
    return !this.source.filter.address;
  }

  /** The first block that is asked for, before retention has its say. */
  first(version: Version, origin: Origin, head: number): number {
    const { from, to = Infinity } = this.bounds;
    const first = from ?? this.firstUnasked(version, origin, head);
    if (first <= to) return first;
    throw new WakelineError(
      'BAD_REQUEST',
      `Following would start at block ${first}, after block ${to}. ${SAY_WHERE}`,
    );
  }

  private firstUnasked(version: Version, origin: Origin, head: number): number {
    const { to = Infinity } = this.bounds;
    const { record, span } = version;
    const floor = record.floor ?? 0;
    const position = positionOf(record);
    if (position && (position.isWhole || !this.isWhole)) return Math.max(position.from, floor);

    const most = UNASKED_BLOCKS[this.isLocal ? 'local' : 'remote'];
    const starts = (span ? [span[0], span[1] + 1] : [0]).map((start) => Math.max(start, origin.firstBlock));
    const start = starts.find((each) => sizeOf(this.missing(version, [each, Math.min(head, to)])) <= most);
    if (start !== undefined || to >= head) return start ?? head;
    const cause = `Up to block ${to}, more than ${most.toLocaleString('en')} blocks are missing.`;
    throw new WakelineError('BAD_REQUEST', `${cause} ${SAY_WHERE}`);
  }

  /** What is missing of the range, apart from what retention would drop. */
  missing(version: Version, [from, to]: Range): Range[] {
    const range: Range = [Math.max(from, this.firstKept(version, to)), to];
    return subtract(missingBlocks(version, range, this.source.filter), this.asGoodAsItGets);
  }

  /** Finds the first block that is young enough to keep, by the source's times. */
  async dateBlocks(version: Version, range: Range): Promise<void> {
    const { retention } = version.record;
    if (!retention || !('maxAgeSeconds' in retention)) return;
    const missing = this.missing(version, range);
    if (sizeOf(missing) < WORTH_DATING) return;
    const oldest = Date.now() / 1000 - retention.maxAgeSeconds;
    // The newest block is kept however old it is.
    let [low, high] = [missing[0][0], range[1]];
    for (let probe = low; low < high; probe = Math.floor((low + high) / 2)) {
      const header = await this.source.header(probe);
      if (header && header.time >= oldest) high = probe;
      else if (header || probe < range[1] - WORTH_DATING) low = probe + 1;
      else break;
    }
    this.tooOld = { below: low, retention };
  }

  noteStored(version: Version, range: Range): void {
    const doubtful = missingBlocks(version, range, this.source.filter);
    if (doubtful.length > 0) this.asGoodAsItGets = unite([...this.asGoodAsItGets, ...doubtful]);
  }

  noteDropped(from: number): void {
    this.asGoodAsItGets = subtract(this.asGoodAsItGets, [[from, Infinity]]);
    this.tooOld.below = Math.min(this.tooOld.below, from);
  }

  private firstKept({ record: { retention, floor = 0 }, span }: Version, last: number): number {
    if (!retention) return 0;
    if ('fromBlock' in retention) return retention.fromBlock;
    if ('newestBlocks' in retention)
      return Math.max(floor, Math.max(last, span?.[1] ?? 0) - retention.newestBlocks + 1);
    return Math.max(floor, this.tooOld.retention === retention ? this.tooOld.below : 0);
  }
}

// A chain's summary is the sum of the counters of its settled segments, so that a whole chart reads one tally and not
// hundreds. It holds while all of those segments stay as they are.
import type { Version } from '../query/version';
import type { Segment } from '../store/segment';
import { fill, type Settings } from '../store/settings';
import type { ByteSource } from '../store/storage';
import { COUNTED, Counters, isCurrent, packTallies, type Counted, type CountersFooter } from './counters';
import { readStoredSummary } from './stored-summary';
import { Tally } from './tally';

const FEWEST_TO_ADD = 8;
const MOST_TO_ADD = 64;
/** Compaction leaves such a segment alone. */
const SETTLED_FILL = 1 / 4;

/** What a summary is brought forward from. */
export type SumInput = Pick<Version, 'record' | 'summary'> & {
  counters: Map<string, Uint8Array | undefined>;
};

/** The stamps of the segments that the summary counts: none, if it does not hold. */
function summedIn(version: Version): ReadonlySet<string> {
  if (version.record.log) return new Set();
  const summed = new Set(
    readStoredSummary(version, (footer: CountersFooter) =>
      isCurrent(footer, version.record.zone) ? footer.stamps : [],
    ),
  );
  return version.segments.filter(({ stamp }) => summed.has(stamp)).length === summed.size
    ? summed
    : new Set();
}

function addStored(tally: Tally, version: Pick<Version, 'record' | 'summary'>, which: Counted): string[] {
  const add = (footer: CountersFooter, source: ByteSource): string[] => {
    tally.addStored(source, footer[which]);
    return footer.stamps;
  };
  return readStoredSummary(version, add) ?? [];
}

/** Returns the stamps of the segments that it has added. */
export function addChainSummary(tally: Tally, version: Version, which: Counted): ReadonlySet<string> {
  return new Set(summedIn(version).size > 0 ? addStored(tally, version, which) : []);
}

/** False if there is one that should hold, and it cannot be read. */
export function isChainSummarySound(version: Version): boolean {
  const { size } = summedIn(version);
  return COUNTED.every((which) => addChainSummary(new Tally(), version, which).size === size);
}

/** Undefined unless enough counted segments are missing from the summary. */
export function nextSum(
  version: Version,
  counters: Counters,
  settings: Settings,
): (() => SumInput) | undefined {
  const { record, segments, summary } = version;
  // Retention would end it again and again.
  if (record.log || record.retention) return undefined;
  const summed = summedIn(version);
  const isSettled = ({ entry }: Segment): boolean =>
    entry.hidden.length === 0 && fill(settings, entry.storedRows, entry.batchBytes) >= SETTLED_FILL;
  const missing = segments.filter(
    (segment) => !summed.has(segment.stamp) && counters.stamps.has(segment.stamp) && isSettled(segment),
  );
  if (missing.length < FEWEST_TO_ADD) return undefined;
  return () => ({
    record,
    summary: summed.size > 0 ? summary : undefined,
    counters: new Map(missing.slice(0, MOST_TO_ADD).map(({ stamp }) => [stamp, counters.load(stamp)])),
  });
}

/** The next summary, unless some of the counters are `broken`. It starts afresh if the last one cannot be read. */
export function packSum(input: SumInput): { summary?: Uint8Array; broken: string[] } {
  const { zone } = input.record;
  const added = [...input.counters.keys()];
  const counters = new Counters(
    new Set(added),
    (stamp) => input.counters.get(stamp),
    () => {},
  );
  const tallies = { days: new Tally(), relations: new Tally() };
  let before: string[] = [];
  for (const which of COUNTED) {
    before = addStored(tallies[which], input, which);
    if (input.summary && before.length === 0) return packSum({ ...input, summary: undefined });
    for (const stamp of added) counters.addTo(tallies[which], { stamp }, which, zone);
  }
  const broken = added.filter((stamp) => !counters.stamps.has(stamp));
  if (broken.length > 0) return { broken };
  return { summary: new Uint8Array(packTallies([...before, ...added], zone, tallies)), broken };
}

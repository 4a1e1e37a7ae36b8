import { firstWhere } from '../../../shared/ranges';
import type { Replies } from '../../../shared/replies';
import type { Request } from '../../../shared/requests';
import { compareKeys } from '../query/lookup';
import { Places } from '../query/marks';
import { concatNumbers } from '../store/batch-kernels';
import type { StoredRow } from '../store/stored-row';
import { secondsOfCase, startOfCase } from './case-block';
import { eachCaseBlock } from './case-order';
import type { Analysis } from './perspective';
import { meanAndTotal, spreadOf, toMicros } from './spread';

const [MINUTE, HOUR, DAY] = [60, 3600, 86_400];
/** Durations are skewed, so the bars widen. */
const BAR_STARTS = [0, 1, 10, MINUTE, 5 * MINUTE, 15 * MINUTE, HOUR, 4 * HOUR, 12 * HOUR].concat(
  [1, 2, 4, 7, 14, 30, 60, 90, 180, 365, 730, 1825, 3650].map((days) => days * DAY),
);
const CLOSE_RATIO = 5;
const MOST_EVEN_BARS = 20;

/** NaN where a time is unknown. */
export interface ListedCase {
  start: number;
  end: number;
  seconds: number;
  events: number;
  /** Its first event. */
  event: StoredRow;
}

export async function listCases(
  analysis: Analysis,
  { sort, ascending, offset, limit }: Pick<Request<'cases'>, 'sort' | 'ascending' | 'offset' | 'limit'>,
): Promise<Pick<Replies['cases'], 'total' | 'durations' | 'histogram'> & { cases: ListedCase[] }> {
  const numbering = Places.of(analysis.version.segments);
  const wanted = offset + limit;
  const allSeconds: Float64Array[] = [];
  let total = 0;
  // Lowest rank first. Ties go by start and then by the first event, which is read only if it comes to that.
  type Candidate = Omit<ListedCase, 'event'> & { rank: number; place: number; event?: StoredRow };
  const eventOf = (candidate: Candidate): StoredRow =>
    (candidate.event ??= numbering.eventAt(candidate.place));
  const compare = (a: Candidate, b: Candidate): number =>
    a.rank - b.rank || a.start - b.start || compareKeys(eventOf(a).key, eventOf(b).key);
  let best: Candidate[] = [];
  let worst: Candidate | undefined;

  await eachCaseBlock(analysis, (block) => {
    const { offsets } = block;
    const [times, places] = [block.times(), block.places()];
    const durations = new Float64Array(offsets.length - 1);
    for (let each = 0; each < durations.length; each++) {
      const [from, to] = [offsets[each], offsets[each + 1]];
      const start = startOfCase(block, times, from);
      const seconds = (durations[each] = toMicros(secondsOfCase(block, times, from, to)));
      const value = sort === 'duration' ? seconds : sort === 'start' ? start : to - from;
      const rank = Number.isNaN(value) ? Number.MAX_VALUE : ascending ? value : -value;
      if (worst && (rank - worst.rank || start - worst.start) > 0) continue;
      if (
        best.push({ rank, start, end: times[to - 1], seconds, events: to - from, place: places[from] }) <
        wanted * 2
      )
        continue;
      best = best.sort(compare).slice(0, wanted);
      worst = best[wanted - 1];
    }
    total += durations.length;
    allSeconds.push(durations.filter((seconds) => !Number.isNaN(seconds)));
  });

  const seconds = concatNumbers(allSeconds);
  const sum = seconds.reduce((a, b) => a + b, 0);
  return {
    total,
    cases: best
      .sort(compare)
      .slice(offset, wanted)
      .map((candidate) => ({ ...candidate, event: eventOf(candidate) })),
    durations: { ...meanAndTotal(sum, seconds.length), ...spreadOf(seconds) },
    histogram: histogramOf(seconds),
  };
}

/** Durations that lie close together would fill one or two widening bars, so they get even ones. */
function barStartsFor(durations: Float64Array): number[] {
  const least = durations.reduce((a, b) => Math.min(a, b), Infinity);
  const most = durations.reduce((a, b) => Math.max(a, b), 0);
  const step = BAR_STARTS.find((width) => width > 0 && width * MOST_EVEN_BARS > most - least);
  if (!step || !(least > 0 && most >= least && most < CLOSE_RATIO * least)) return BAR_STARTS;
  return Array.from({ length: MOST_EVEN_BARS + 2 }, (_, at) => (Math.floor(least / step) + at) * step);
}

function histogramOf(durations: Float64Array): Replies['cases']['histogram'] {
  const starts = barStartsFor(durations);
  const bars = starts.map((fromSeconds, at) => ({
    fromSeconds,
    toSeconds: starts[at + 1] ?? fromSeconds,
    cases: 0,
  }));
  for (const seconds of durations) {
    const bar = bars[Math.max(0, firstWhere(bars.length, (at) => starts[at] > seconds) - 1)];
    bar.cases++;
    if (seconds >= bar.toSeconds) bar.toSeconds = Math.floor(seconds / DAY + 1) * DAY;
  }
  return bars.slice(
    Math.max(
      0,
      bars.findIndex(({ cases }) => cases > 0),
    ),
    bars.findLastIndex(({ cases }) => cases > 0) + 1,
  );
}

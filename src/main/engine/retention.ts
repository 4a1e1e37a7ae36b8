import { randomUUID } from 'node:crypto';
import { WakelineError } from '../../shared/errors';
import type { Retention } from '../../shared/store';
import type { Dataset } from './dataset';
import { dropGroups, type Drop } from './drops';
import { noEvents } from './mining/counted';
import { groupsAround } from './query/gaps';
import type { Version } from './query/version';

/** Each trim of a log has its graph counted again, so a log ages in steps of this share of its limit. */
const LOG_AGE_STEP = 1 / 64;

/** The first group that the policy keeps, at `now` in seconds. */
function floorOf(version: Version, retention: Retention, now: number): number {
  if ('fromBlock' in retention) return retention.fromBlock;
  if ('newestBlocks' in retention) return (version.span?.[1] ?? -Infinity) - retention.newestBlocks + 1;
  const oldest = Math.ceil(now - retention.maxAgeSeconds);
  if (version.record.log) return oldest;
  // The newest block stays however old it is: a follower goes on from it.
  return Math.min(groupsAround(version, oldest, Infinity, true)[0], version.span?.[1] ?? Infinity);
}

/** What the policy takes from the version, if anything. */
export function planTrim(version: Version, retention: Retention | undefined, now: number): Drop | undefined {
  const floor = retention ? floorOf(version, retention, now) : -Infinity;
  if (floor <= (version.span?.[0] ?? Infinity)) return undefined;
  const drop = dropGroups(version, [-Infinity, floor - 1]);
  const { log } = drop.record;
  // Undoing an import could bring back what it replaced, which may be too old by now.
  const trimmed = log && { ...log, generation: randomUUID(), imports: [] };
  return { ...drop, record: { ...drop.record, floor, log: trimmed } };
}

/** From the catalog alone, since it is asked every second. */
export function isTrimDue(version: Version, now: number): boolean {
  const { record, span } = version;
  const { retention, log } = record;
  if (!retention || !span) return false;
  if (!('maxAgeSeconds' in retention)) return floorOf(version, retention, now) > span[0];
  const limit = retention.maxAgeSeconds * (log ? 1 + LOG_AGE_STEP : 1);
  return (!!log || span[0] < span[1]) && now - (version.times?.[0] ?? now) > limit;
}

export function checkRetention(version: Version, retention: Retention | undefined): void {
  const { log, name } = version.record;
  if (!log || !retention) return;
  if (log.counted) throw noEvents(version, 'Old events cannot be taken out of them.');
  if (!('maxAgeSeconds' in retention))
    throw new WakelineError('BAD_REQUEST', `"${name}" is a log, which has no blocks. Keep it by age.`);
}

/** Applies the dataset's policy, or first sets another. Returns how many events went. */
export function trim(dataset: Dataset, change?: { retention: Retention | undefined }): Promise<number> {
  return dataset.write(async (version) => {
    if (!dataset.exists) return 0;
    const { retention } = change ?? version.record;
    const drop = planTrim(version, retention, Date.now() / 1000);
    if (!drop && !change) return 0;
    const record = { ...(drop?.record ?? version.record), retention };
    await dataset.publish(() => ({ record, replaced: drop?.replaced, summary: drop && null }));
    return drop?.events ?? 0;
  });
}

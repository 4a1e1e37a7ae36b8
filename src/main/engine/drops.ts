// Forks and retention both take a range of groups out of a dataset. The rows are hidden at once, and their files go
// when nothing in them is visible or upkeep has rewritten them.
import { randomUUID } from 'node:crypto';
import type { Fork } from '../../shared/chain';
import { WakelineError } from '../../shared/errors';
import { subtract, type Range } from '../../shared/ranges';
import { findRow } from './query/lookup';
import type { DatasetRecord } from './query/record';
import type { Version } from './query/version';
import { eventTable } from './store/schema';
import type { Segment } from './store/segment';
import type { SegmentEntry } from './store/segment-writer';

const REMEMBERED_FORKS = 20;

/** Segments, each with its next entry, or with null if nothing of it is left. */
export type Replacements = Map<Segment, SegmentEntry | null>;

export interface Drop {
  record: DatasetRecord;
  replaced: Replacements;
  events: number;
}

export function dropGroups(version: Version, [from, to]: Range): Drop {
  const { record, schema } = version;
  const table = eventTable(schema);
  const replaced: Replacements = new Map();
  let events = 0;
  for (const segment of version.segmentsIn(from, to)) {
    const { first, last, rows } = segment.entry;
    const rest = from <= first && last <= to ? null : segment.without([[from, to]]);
    if (rest?.rows[0] === rows[0]) continue;
    replaced.set(segment, rest);
    events += rows[table] - (rest?.rows[table] ?? 0);
  }
  const claims = record.claims
    .map(({ filter, ranges }) => ({ filter, ranges: subtract(ranges, [[from, to]]) }))
    .filter(({ ranges }) => ranges.length > 0);
  return { record: { ...record, claims, revision: randomUUID() }, replaced, events };
}

/** Drops the groups from `from` on, and remembers that. */
export function forkAt(version: Version, from: number): Drop {
  const { schema, span, record } = version;
  const { finalized, forks = [] } = record;
  if (finalized && from <= finalized.number) {
    const { noun } = schema.tables[0];
    throw new WakelineError(
      'FORK',
      `The source has replaced ${noun} ${from}, but ${noun} ${finalized.number} was finalized. Nothing was changed.`,
    );
  }
  const drop = dropGroups(version, [from, Infinity]);
  if (!span || drop.replaced.size === 0) return drop;
  const hash = schema.link && findRow(version, [span[1]])?.bytes(schema.link.own);
  const fork: Fork = {
    time: new Date().toISOString(),
    from: Math.max(from, span[0]),
    to: span[1],
    droppedHash: hash ? `0x${hash.toString('hex')}` : null,
    droppedEvents: drop.events,
  };
  return { ...drop, record: { ...drop.record, forks: [...forks, fork].slice(-REMEMBERED_FORKS) } };
}

/** Drops every row and all that was known of the chain. What the user has set stays. */
export function startOver(version: Version): Drop {
  const drop = dropGroups(version, [-Infinity, Infinity]);
  const forgotten = {
    facts: {},
    finalized: undefined,
    forks: undefined,
    floor: undefined,
    positions: undefined,
  };
  return { ...drop, record: { ...drop.record, ...forgotten } };
}

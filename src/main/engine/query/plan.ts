import { extend, intersect, subtract, unite, type Range } from '../../../shared/ranges';
import { bloomWindows, termOf } from '../index/bloom-window';
import type { IndexFile } from '../index/index-file';
import { fingerprint } from '../store/fingerprint';
import { columnOf, eventTable, indexedColumns, KEY, type ColumnRef } from '../store/schema';
import type { Segment } from '../store/segment';
import { findKey, type KeyHit } from './lookup';
import type { Pace } from './pace';
import { sameColumn, type Predicate } from './predicate';
import type { Version } from './version';

/** The event rows of a segment that may match. If `exact`, all of them do. */
export interface Candidates {
  rows: Range[];
  exact: boolean;
}

/** Narrows a segment down by the catalog and the indexes, without reading its events. */
export type Plan = (segment: Segment) => Candidates;

const NONE: Candidates = { rows: [], exact: true };

function all(segment: Segment, exact: boolean): Candidates {
  return { rows: segment.visibleRows(eventTable(segment.schema)), exact };
}

const scanAll: Plan = (segment) => all(segment, false);

export async function plan(version: Version, predicate: Predicate, pace: Pace): Promise<Plan> {
  const { schema } = version;
  switch (predicate.op) {
    case 'and':
    case 'or': {
      const plans: Plan[] = [];
      for (const operand of predicate.operands) plans.push(await plan(version, operand, pace));
      return predicate.op === 'and' ? planBoth(plans) : planEither(plans);
    }
    case 'not':
      return planOpposite(await plan(version, predicate.operand, pace));
    case 'between':
      if (sameColumn(predicate.ref, { table: 0, column: KEY }))
        return planGroups(predicate.min, predicate.max);
      if (sameColumn(predicate.ref, { table: eventTable(schema), column: KEY }))
        return planLastKeys(predicate.min, predicate.max);
      return sameColumn(predicate.ref, schema.time) ? planTimes(predicate.min, predicate.max) : scanAll;
    case 'oneOf': {
      const { ref, values } = predicate;
      const { index } = columnOf(schema.tables[ref.table], ref.column);
      if (index === 'key') return planHits(await findKeys(version, ref, values, pace));
      return index === 'term' ? planTerms(version, ref, values) : scanAll;
    }
    default:
      return scanAll;
  }
}

function planBoth(plans: Plan[]): Plan {
  if (plans.length === 0) return (segment) => all(segment, true);
  return (segment) => {
    let both = plans[0](segment);
    for (let at = 1; at < plans.length && both.rows.length > 0; at++) {
      const { rows, exact } = plans[at](segment);
      both = { rows: intersect(both.rows, rows), exact: both.exact && exact };
    }
    return both.rows.length > 0 ? both : NONE;
  };
}

function planEither(plans: Plan[]): Plan {
  return (segment) => {
    const each = plans.map((planned) => planned(segment));
    return { rows: unite(each.flatMap(({ rows }) => rows)), exact: each.every(({ exact }) => exact) };
  };
}

function planOpposite(planned: Plan): Plan {
  return (segment) => {
    const { rows, exact } = planned(segment);
    return exact ? { rows: subtract(all(segment, true).rows, rows), exact } : all(segment, false);
  };
}

function planGroups(min: number, max: number): Plan {
  return (segment) => {
    const { first, last } = segment.entry;
    if (last < min || first > max) return NONE;
    if (first >= min && last <= max) return all(segment, true);
    return { rows: segment.rowsOfGroups(eventTable(segment.schema), [[min, max]]), exact: true };
  };
}

function planBounds(
  segment: Segment,
  bounds: Range | null,
  min: number,
  max: number,
  allKnown: boolean,
): Candidates {
  if (!bounds || bounds[1] < min || bounds[0] > max) return NONE;
  return all(segment, bounds[0] >= min && bounds[1] <= max && allKnown);
}

function planTimes(min: number, max: number): Plan {
  return (segment) => planBounds(segment, segment.entry.times, min, max, segment.entry.isDated);
}

function planLastKeys(min: number, max: number): Plan {
  return (segment) => planBounds(segment, segment.entry.lastKeys, min, max, true);
}

export async function findKeys(
  version: Version,
  ref: ColumnRef,
  keys: Buffer[],
  pace: Pace,
): Promise<KeyHit[]> {
  const hits: KeyHit[] = [];
  for (const key of keys) hits.push(...(await findKey(version, key, pace)));
  return hits.filter((hit) => sameColumn(hit, ref));
}

function planHits(hits: KeyHit[]): Plan {
  return (segment) => {
    const rows = hits
      .filter((hit) => hit.segment === segment)
      .flatMap(({ table, row }) =>
        segment.open().descendants(table, [[row, row]], eventTable(segment.schema)),
      );
    return { rows: unite(rows), exact: true };
  };
}

function planTerms({ schema, bloom }: Version, ref: ColumnRef, values: Buffer[]): Plan {
  const position = indexedColumns(schema, 'term').findIndex((column) => sameColumn(column, ref));
  const terms = values.map((value) => termOf(position, fingerprint(value)));
  // A window's rows are fetched when the scan first reaches one of its segments.
  const pagesByWindow = new Map<IndexFile, Uint8Array | undefined>();
  const pagesIn = (file: IndexFile): Uint8Array | undefined =>
    file.ask(bloomWindows, (window) => window.pagesWith(terms));

  return (segment) => {
    const cover = bloom.coverOf(segment);
    if (cover && !pagesByWindow.has(cover.file)) pagesByWindow.set(cover.file, pagesIn(cover.file));
    const pages = cover && pagesByWindow.get(cover.file);
    if (!pages) return all(segment, false);

    const { pageRows, storedRows, hidden } = segment.entry;
    const length = storedRows[ref.table];
    const rows: Range[] = [];
    for (let bit = cover.start, from = 0; from < length;) {
      const ahead = pages[bit >>> 3] >>> (bit & 7);
      if (ahead & 1) extend(rows, from, Math.min(length, from + pageRows) - 1);
      const step = ahead === 0 ? 8 - (bit & 7) : 1;
      bit += step;
      from += step * pageRows;
    }
    if (rows.length === 0) return NONE;
    return { rows: hidden.length > 0 ? intersect(rows, all(segment, false).rows) : rows, exact: false };
  };
}

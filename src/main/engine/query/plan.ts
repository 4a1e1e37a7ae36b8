import { extend, intersect, subtract, unite, type Range } from '../../../shared/ranges';
import { columnOf, eventTable, KEY, routingColumn, type ColumnRef } from '../store/schema';
import type { Segment } from '../store/segment';
import { all, NONE, scanAll, type Candidates, type Plan } from './candidates';
import { planLexicon, planTerms } from './index-plans';
import { findKey, segmentsWith, type KeyHit } from './lookup';
import type { Pace } from './pace';
import { sameColumn, type Predicate } from './predicate';
import type { Version } from './version';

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
      const byTerms = index === 'term' ? planTerms(version, ref, values) : scanAll;
      const routing = routingColumn(schema);
      return routing && sameColumn(ref, routing) ? within(segmentsWith(version, values), byTerms) : byTerms;
    }
    case 'present':
    case 'passes':
      return planLexicon(version, predicate);
    default:
      return scanAll;
  }
}

function within(keyed: ReadonlySet<Segment>, planned: Plan): Plan {
  return Object.assign((segment: Segment) => (keyed.has(segment) ? planned(segment) : NONE), { keyed });
}

function planBoth(plans: Plan[]): Plan {
  if (plans.length === 0) return (segment) => all(segment, true);
  const planned: Plan = (segment) => {
    let both = plans[0](segment);
    for (let at = 1; at < plans.length && both.rows.length > 0; at++) {
      const { rows, exact } = plans[at](segment);
      both = { rows: intersect(both.rows, rows), exact: both.exact && exact };
    }
    return both.rows.length > 0 ? both : NONE;
  };
  const keyed = plans.find((each) => each.keyed)?.keyed;
  return keyed ? within(keyed, planned) : planned;
}

function planEither(plans: Plan[]): Plan {
  const either: Plan = (segment) => {
    const each = plans.map((planned) => planned(segment));
    return { rows: unite(each.flatMap(({ rows }) => rows)), exact: each.every(({ exact }) => exact) };
  };
  if (!plans.every(({ keyed }) => keyed)) return either;
  return within(new Set(plans.flatMap(({ keyed = [] }) => [...keyed])), either);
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
  return (segment) => {
    const { schema, entry } = segment;
    const candidates = planBounds(segment, entry.times, min, max, entry.isDated);
    if (candidates.exact) return candidates;
    // The times of groups are few beside the events.
    const reader = segment.open();
    const column = reader.column(0, schema.time.column);
    const groupRows: Range[] = [];
    if (column.type === 'number')
      column.values.all().forEach((time, row) => time >= min && time <= max && extend(groupRows, row));
    return {
      rows: intersect(reader.descendants(0, groupRows, eventTable(schema)), candidates.rows),
      exact: true,
    };
  };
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
  return within(new Set(hits.map(({ segment }) => segment)), (segment) => {
    const rows = hits
      .filter((hit) => hit.segment === segment)
      .flatMap(({ table, row }) =>
        segment.open().descendants(table, [[row, row]], eventTable(segment.schema)),
      );
    return { rows: unite(rows), exact: true };
  });
}

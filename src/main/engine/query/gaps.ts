import { intersect, subtract, unite, type Range } from '../../../shared/ranges';
import type { Claim } from '../store/claims';
import { eventTable, KEY } from '../store/schema';
import type { Segment } from '../store/segment';
import { rowNumbers } from '../store/row-numbers';
import { findKeys } from './plan';
import { sameColumn, type Predicate } from './predicate';
import type { Query } from './scan';
import type { Version } from './version';

/** Past this, a condition is left out, which can only report more gaps than there are. */
const MOST_ALTERNATIVES = 4096;

/** One way to match a query, as far as it bears on coverage. */
interface Alternative {
  /** Open ends are infinite. */
  groups: Range;
  /** For event columns: the value in hex, or null where any value will do. */
  values: Record<string, string | null>;
  needsTime: boolean;
}

const ANY: Alternative = { groups: [-Infinity, Infinity], values: {}, needsTime: false };

/** The groups that could hold a matching event which the store lacks, or cannot tell to match for want of a time. */
export async function findGaps(query: Query): Promise<Range[]> {
  const { version } = query;
  if (!version.schema.provenComplete) return [];
  const complete = version.complete(eventTable(version.schema));
  const undated = (): Range[] => unite(version.segments.flatMap(({ entry }) => entry.undated));
  const gaps = new Map<string, Range[]>();
  for (const { groups, values, needsTime } of await alternativesOf(query, query.predicate)) {
    const claims = version.record.claims.filter((claim) => satisfies(values, claim));
    // A long list of addresses mostly asks the same question over and over.
    const question = JSON.stringify([groups, needsTime, claims.map(({ filter }) => filter)]);
    if (gaps.has(question)) continue;
    const asked = closeEnds(groups, version.span);
    const missing = claims.reduce((rest, { ranges }) => subtract(rest, ranges), subtract(asked, complete));
    gaps.set(question, needsTime ? [...missing, ...intersect(asked, undated())] : missing);
  }
  return unite([...gaps.values()].flat());
}

/** An open end stops at what is stored, unless the whole range lies outside that. */
function closeEnds([from, to]: Range, span: Range | undefined): Range[] {
  if (!span && from === -Infinity && to === Infinity) return [];
  const start = from > -Infinity ? from : span && span[0] <= to ? span[0] : 0;
  const end = to < Infinity ? to : Math.max(start, span?.[1] ?? start);
  return start <= end ? [[start, end]] : [];
}

function satisfies(values: Alternative['values'], { filter }: Claim): boolean {
  return Object.entries(filter).every(([column, allowed]) => {
    const value = values[column];
    return allowed === 'present' ? value !== undefined : typeof value === 'string' && allowed.includes(value);
  });
}

async function alternativesOf(query: Query, predicate: Predicate): Promise<Alternative[]> {
  const { version, pace } = query;
  const { schema } = version;
  if (predicate.op === 'computed') return [ANY];
  if (predicate.op === 'not') return [{ ...ANY, needsTime: mentionsTime(version, predicate) }];
  if (predicate.op === 'and' || predicate.op === 'or') {
    const each: Alternative[][] = [];
    for (const operand of predicate.operands) each.push(await alternativesOf(query, operand));
    return predicate.op === 'or' ? each.flat() : each.reduce(combine, [ANY]);
  }
  const { ref } = predicate;
  if (predicate.op === 'between') {
    const { min, max } = predicate;
    if (sameColumn(ref, { table: 0, column: KEY })) return [{ ...ANY, groups: [min, max] }];
    if (sameColumn(ref, schema.time))
      return [{ ...ANY, groups: groupsAround(version, min, max), needsTime: true }];
    return [ANY];
  }
  if (ref.table === eventTable(schema)) {
    const values = predicate.op === 'oneOf' ? predicate.values.map((value) => value.toString('hex')) : [null];
    return values.map((value) => ({ ...ANY, values: { [ref.column]: value } }));
  }
  if (predicate.op !== 'oneOf' || schema.tables[ref.table].columns[ref.column].index !== 'key') return [ANY];
  const found: Alternative[] = [];
  for (const value of predicate.values) {
    const hits = await findKeys(version, ref, [value], pace);
    if (hits.length === 0) return [ANY];
    for (const { segment, table, row } of hits) {
      const [group] = segment.open().keyOf(table, row);
      found.push({ ...ANY, groups: [group, group] });
    }
  }
  return found;
}

function mentionsTime(version: Version, predicate: Predicate): boolean {
  if (predicate.op === 'not') return mentionsTime(version, predicate.operand);
  if ('operands' in predicate) return predicate.operands.some((operand) => mentionsTime(version, operand));
  return predicate.op === 'between' && sameColumn(predicate.ref, version.schema.time);
}

function combine(left: Alternative[], right: Alternative[]): Alternative[] {
  if (left.length > 1 && left.length * right.length > MOST_ALTERNATIVES) {
    return left.map((a) => ({ ...a, needsTime: a.needsTime || right.some(({ needsTime }) => needsTime) }));
  }
  return left.flatMap((a) =>
    right.map((b): Alternative => {
      const values = { ...a.values };
      for (const [column, value] of Object.entries(b.values)) values[column] ??= value;
      const groups: Range = [Math.max(a.groups[0], b.groups[0]), Math.min(a.groups[1], b.groups[1])];
      return { groups, values, needsTime: a.needsTime || b.needsTime };
    }),
  );
}

/** The groups that stored times do not rule out for a window of time. */
function groupsAround({ segments }: Version, min: number, max: number): Range {
  const around: Range = [-Infinity, Infinity];
  const ruleOut = (group: number, time: number): void => {
    if (time < min) around[0] = Math.max(around[0], group + 1);
    if (time > max) around[1] = Math.min(around[1], group - 1);
  };
  for (const segment of segments) {
    const { times, undated, first, last } = segment.entry;
    if (!times || (times[0] >= min && times[1] <= max)) continue;
    if (undated.length === 0 && times[1] < min) ruleOut(last, times[1]);
    else if (undated.length === 0 && times[0] > max) ruleOut(first, times[0]);
    else visitTimes(segment, ruleOut);
  }
  return around;
}

function visitTimes(segment: Segment, visit: (group: number, time: number) => void): void {
  const reader = segment.open();
  const column = reader.column(0, segment.schema.time.column);
  if (column.type !== 'number') return;
  const groups = reader.keys[0].all();
  const times = column.values.all();
  for (const row of rowNumbers(segment.visibleRows(0))) visit(groups[row], times[row]);
}

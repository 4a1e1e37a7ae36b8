import { intersect, subtract, unite, type Range } from '../../../shared/ranges';
import type { Claim } from '../store/claims';
import { eventTable, KEY, nameOf } from '../store/schema';
import type { Segment } from '../store/segment';
import { rowNumbers } from '../store/row-numbers';
import { findKeys } from './plan';
import { sameColumn, type Predicate } from './predicate';
import type { Query } from './scan';
import type { Version } from './version';

/** Past this, a condition is left out, which can only report more gaps than there are. */
const MOST_ALTERNATIVES = 4096;
/** The last of so many gaps reaches over all that follow, to keep a reply small. */
const MOST_GAPS = 1000;

/** One way to match a query, as far as it bears on coverage. */
interface Alternative {
  /** Open ends are infinite. */
  groups: Range;
  /** For event columns: the value in hex, or null where any value will do. */
  values: Record<string, string | null>;
  /** The columns whose values it tests. */
  needs: string[];
}

const ANY: Alternative = { groups: [-Infinity, Infinity], values: {}, needs: [] };

/** The groups that could hold a matching event which the store lacks, or cannot tell to match for want of a value. */
export async function findGaps(query: Query): Promise<Range[]> {
  const { version } = query;
  if (!version.schema.provenComplete) return [];
  // A long list of alternatives mostly asks one question about many ranges.
  const questions = new Map<string, { claims: Claim[]; needs: string[]; ranges: Range[] }>();
  for (const { groups, values, needs } of await alternativesOf(query, query.predicate)) {
    const met = version.record.claims.flatMap((claim, at) => (satisfies(values, claim) ? at : []));
    const claims = met.map((at) => version.record.claims[at]);
    const key = JSON.stringify([needs, met]);
    const question = questions.get(key) ?? { claims, needs, ranges: [] };
    question.ranges.push(...closeEnds(groups, version.span));
    questions.set(key, question);
  }

  const complete = version.complete(eventTable(version.schema));
  const gaps = unite(
    [...questions.values()].flatMap(({ claims, needs, ranges }) => {
      const asked = unite(ranges);
      const unknown = unite(needs.flatMap((name) => version.unknown(name)));
      return claims
        .reduce((rest, claim) => subtract(rest, claim.ranges), subtract(asked, complete))
        .concat(intersect(asked, unknown));
    }),
  );
  if (gaps.length > MOST_GAPS) gaps[MOST_GAPS - 1] = [gaps[MOST_GAPS - 1][0], gaps[gaps.length - 1][1]];
  return gaps.slice(0, MOST_GAPS);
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
  if (predicate.op === 'computed' || predicate.op === 'not') return [{ ...ANY, needs: needsOf(predicate) }];
  if (predicate.op === 'and' || predicate.op === 'or') {
    const each: Alternative[][] = [];
    for (const operand of predicate.operands) each.push(await alternativesOf(query, operand));
    // A label that nothing has selects no event, but says no more about coverage than any other.
    return predicate.op === 'or' && each.length > 0 ? each.flat() : each.reduce(combine, [ANY]);
  }
  const { ref } = predicate;
  const tested = { ...ANY, needs: needsOf(predicate) };
  if (predicate.op === 'between') {
    const { min, max } = predicate;
    if (sameColumn(ref, { table: 0, column: KEY })) return [{ ...ANY, groups: [min, max] }];
    return [sameColumn(ref, schema.time) ? { ...tested, groups: groupsAround(version, min, max) } : tested];
  }
  if (ref.table === eventTable(schema)) {
    const values = predicate.op === 'oneOf' ? predicate.values.map((value) => value.toString('hex')) : [null];
    return values.map((value) => ({ ...tested, values: { [ref.column]: value } }));
  }
  if (predicate.op !== 'oneOf' || schema.tables[ref.table].columns[ref.column].index !== 'key')
    return [tested];
  const found: Alternative[] = [];
  for (const value of predicate.values) {
    const hits = await findKeys(version, ref, [value], pace);
    if (hits.length === 0) return [tested];
    for (const { segment, table, row } of hits) {
      const [group] = segment.open().keyOf(table, row);
      found.push({ ...ANY, groups: [group, group] });
    }
  }
  return found;
}

/** `has:` asks what is stored, so it needs no value. */
function needsOf(predicate: Predicate): string[] {
  if (predicate.op === 'not') return needsOf(predicate.operand);
  if ('operands' in predicate) return distinct(predicate.operands.flatMap(needsOf));
  if (predicate.op === 'computed') return predicate.needs?.map(nameOf) ?? [];
  return predicate.op === 'present' ? [] : [nameOf(predicate.ref)];
}

const distinct = (names: string[]): string[] => [...new Set(names)];

function combine(left: Alternative[], right: Alternative[]): Alternative[] {
  const isTooMany = left.length > 1 && left.length * right.length > MOST_ALTERNATIVES;
  const others = isTooMany ? [{ ...ANY, needs: distinct(right.flatMap(({ needs }) => needs)) }] : right;
  return left.flatMap((a) =>
    others.map((b): Alternative => {
      const values = { ...a.values };
      for (const [column, value] of Object.entries(b.values)) values[column] ??= value;
      const groups: Range = [Math.max(a.groups[0], b.groups[0]), Math.min(a.groups[1], b.groups[1])];
      return { groups, values, needs: distinct([...a.needs, ...b.needs]) };
    }),
  );
}

/** The groups that stored times do not rule out for a window of time. Unless `isTight`, they may be more. */
export function groupsAround({ segments }: Version, min: number, max: number, isTight = false): Range {
  const around: Range = [-Infinity, Infinity];
  const ruleOut = (group: number, time: number): void => {
    if (time < min) around[0] = Math.max(around[0], group + 1);
    if (time > max) around[1] = Math.min(around[1], group - 1);
  };
  for (const segment of segments) {
    const { times, isDated, first, last } = segment.entry;
    if (!times || (times[0] >= min && times[1] <= max)) continue;
    if (isDated && times[1] < min) ruleOut(last, times[1]);
    else if (isDated && times[0] > max) ruleOut(first, times[0]);
    // Wider bounds are right too, and spare a chart the bucket.
    else if (isTight || segment.isLocal) visitTimes(segment, ruleOut);
  }
  return around;
}

export function visitTimes(segment: Segment, visit: (group: number, time: number) => void): void {
  const reader = segment.open();
  const column = reader.column(0, segment.schema.time.column);
  if (column.type !== 'number') return;
  const groups = reader.keys[0].all();
  const times = column.values.all();
  for (const row of rowNumbers(segment.visibleRows(0))) visit(groups[row], times[row]);
}

// A filter on whole days and types selects whole cells of a tally, so it can be answered without events.
import { sameColumn, type Predicate } from '../query/predicate';
import { valueTest } from '../query/verdicts';
import type { Version } from '../query/version';
import { dayClock, UNDATED } from './day-clock';
import { Tally } from './tally';

/** For the types of some tally, a test of a day and a type's id. */
export type CellTest = (types: readonly string[]) => (day: number, type: number) => boolean;

/** Undefined if the predicate can split a cell. */
export function cellTest(
  version: Version,
  predicate: Predicate,
  mayTestTypes: boolean,
): CellTest | undefined {
  const { schema, record } = version;
  if (predicate.op === 'computed') return undefined;
  if (predicate.op === 'not' || predicate.op === 'and' || predicate.op === 'or') {
    const operands = predicate.op === 'not' ? [predicate.operand] : predicate.operands;
    const parts = operands.flatMap((operand) => cellTest(version, operand, mayTestTypes) ?? []);
    if (parts.length < operands.length) return undefined;
    return (types) => {
      const tests = parts.map((part) => part(types));
      if (predicate.op === 'and') return (day, type) => tests.every((test) => test(day, type));
      return (day, type) => tests.some((test) => test(day, type)) === (predicate.op === 'or');
    };
  }
  if (predicate.op === 'between' && sameColumn(predicate.ref, schema.time)) {
    const clock = dayClock(record.zone);
    const dayAt = (seconds: number): number => (Number.isFinite(seconds) ? clock(seconds) : seconds);
    const isMidnight = (seconds: number): boolean =>
      !Number.isFinite(seconds) || clock(seconds) !== clock(seconds - 1);
    if (!isMidnight(predicate.min) || !isMidnight(predicate.max + 1)) return undefined;
    const [first, last] = [dayAt(predicate.min), dayAt(predicate.max)];
    return () => (day) => day >= first && day <= last && day !== UNDATED;
  }
  if (!mayTestTypes || !sameColumn(predicate.ref, schema.type)) return undefined;
  const passes = valueTest(predicate);
  return (types) => {
    const verdicts = types.map((hex) => passes(hex === '' ? null : Buffer.from(hex, 'hex')));
    return (_, type) => verdicts[type];
  };
}

/** A relation's type is that of its later event. */
export function keepCells({ types, pairs, daily }: Tally, test: CellTest): Tally {
  const passes = test(types);
  const kept = new Tally();
  const idOf = (type: number): number => (type < 0 ? type : kept.idOf(types[type]));
  const keptPairs: number[] = [];
  for (let row = 0; row < daily.length; row++) {
    const pair = daily.seconds[row];
    if (!passes(daily.firsts[row], pairs.seconds[pair])) continue;
    const keptPair = (keptPairs[pair] ??= kept.pairs.rowOf(
      idOf(pairs.firsts[pair]),
      idOf(pairs.seconds[pair]),
    ));
    const keptRow = kept.daily.rowOf(daily.firsts[row], keptPair);
    for (let column = 0; column < daily.width; column++) {
      kept.pairs.add(keptPair, column, daily.get(row, column));
      kept.daily.add(keptRow, column, daily.get(row, column));
    }
  }
  return kept;
}

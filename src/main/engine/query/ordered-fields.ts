import type { ColumnRef, Schema } from '../store/schema';
import type { Field } from './bind';
import { intervalOf, readCount, splitNanos, timeReader } from './intervals';
import { allOf, anyOf, type Predicate } from './predicate';

export function between(ref: ColumnRef, min: number, max: number): Predicate {
  return { op: 'between', ref, min, max };
}

export function numberField(ref: ColumnRef): Field {
  return (term) => {
    if (term.op === 'has') return { op: 'present', ref };
    const [from = -Infinity, before = Infinity] = intervalOf(term, readCount);
    return between(ref, Number(from), Number(before) - 1);
  };
}

export function timeField({ time, nanos }: Schema, zone: string): Field {
  const read = timeReader(zone);
  return (term) => {
    if (term.op === 'has') return { op: 'present', ref: time };
    const [from, before] = intervalOf(term, read);
    const [firstSecond, firstNano] = from === undefined ? [-Infinity, 0] : splitNanos(from);
    const [lastSecond, lastNano] = before === undefined ? [Infinity, Infinity] : splitNanos(before - 1n);
    if (!nanos) return between(time, firstSecond + Math.sign(firstNano), lastSecond);
    const conditions = [between(time, firstSecond, lastSecond)];
    if (firstNano > 0)
      conditions.push(anyOf([between(time, firstSecond + 1, Infinity), between(nanos, firstNano, Infinity)]));
    if (lastNano < 1e9 - 1)
      conditions.push(anyOf([between(time, -Infinity, lastSecond - 1), between(nanos, 0, lastNano)]));
    return allOf(...conditions);
  };
}

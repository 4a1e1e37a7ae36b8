// Between the slots of a chart and the filter's terms on time.
import type { Slot } from '../../shared/charts';
import { conditionsOf, queryOf, withTermFor } from '../dataset/query-text';
import type { Selection } from '../dataset/selection';
import { sum } from '../format';

/** As many as the engine compares a period with, each way. */
const NEIGHBOURS = 3;
/** A smaller rise is the usual up and down. */
const JUMP = 1.3;

export function termOver({ first }: Slot, { last }: Slot): string {
  return first === last ? `time:${first}` : `time:${first}..${last}`;
}

export function withoutTime({ dataset, query }: Selection): string {
  return withTermFor(query, 'time', '', dataset.fields);
}

/** The filter's terms on time, if they close a period at both ends. */
export function periodIn({ dataset, query }: Selection): string | undefined {
  const terms = conditionsOf(query, dataset.fields).filter(
    (term) => 'field' in term && term.field === 'time',
  );
  const hasEnd = (end: 'from' | 'to') =>
    terms.some((term) => term.op === 'equals' || (term.op === 'range' && term[end]));
  return hasEnd('from') && hasEnd('to') ? queryOf(terms) : undefined;
}

/** The slot that most exceeds its neighbours on both sides, if any stands out. */
export function biggestJump(slots: Slot[]): Slot | undefined {
  let best: { slot: Slot; rise: number } | undefined;
  slots.forEach((slot, at) => {
    const sides = [slots.slice(Math.max(0, at - NEIGHBOURS), at), slots.slice(at + 1, at + 1 + NEIGHBOURS)];
    const usual = Math.max(...sides.map((side) => (side.some(({ cut }) => cut) ? 0 : meanOfBusy(side))));
    const rise = slot.count - usual;
    if (usual > 0 && slot.count >= usual * JUMP && rise > (best?.rise ?? 0)) best = { slot, rise };
  });
  return best?.slot;
}

function meanOfBusy(slots: Slot[]): number {
  return sum(slots, ({ count }) => count) / (slots.filter(({ count }) => count > 0).length || 1);
}

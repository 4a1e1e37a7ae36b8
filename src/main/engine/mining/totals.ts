import { isEverything } from '../query/predicate';
import { scan, type Query } from '../query/scan';
import { rowNumbers } from '../store/row-numbers';
import { eventTable } from '../store/schema';
import type { Segment } from '../store/segment';
import type { Counters } from './counters';
import { PairCounts } from './pair-counts';
import { BOUNDARY, tally, typeAt, type Measure } from './tally';

/** The sum of many segments' tallies, with types numbered by their place in `types`. */
export class Totals {
  readonly types: string[] = [];
  readonly counts = new PairCounts();
  private readonly ids = new Map<string, number>();

  add(measure: Measure, cells: Int32Array, typeOf: (code: number) => string): void {
    const known: number[] = [];
    const idOf = (code: number): number =>
      code === BOUNDARY ? code : (known[code] ??= this.idOf(typeOf(code)));
    for (let at = 0; at < cells.length; at += 3) {
      this.counts.add(measure === 'days' ? cells[at] : idOf(cells[at]), idOf(cells[at + 1]), cells[at + 2]);
    }
  }

  private idOf(type: string): number {
    let id = this.ids.get(type);
    if (id === undefined) this.ids.set(type, (id = this.types.push(type) - 1));
    return id;
  }
}

/** Unfiltered totals, kept for as long as their list of segments is in use. */
const wholeTotals = new WeakMap<readonly Segment[], Partial<Record<Measure, Totals>>>();

/** Takes a segment's counters where the query selects all of it, and counts the selected events elsewhere. */
export async function totalsOf(query: Query, counters: Counters, measure: Measure): Promise<Totals> {
  const { segments, schema } = query.version;
  const isWhole = isEverything(query.predicate);
  const kept = isWhole ? wholeTotals.get(segments)?.[measure] : undefined;
  if (kept) return kept;

  const totals = new Totals();
  await scan(query, (segment, selected) => {
    const stored = selected === 'all' ? counters.read(segment, measure) : undefined;
    if (stored) return totals.add(measure, stored.cells, (code) => stored.types[code]);
    const reader = segment.open();
    const rows = selected === 'all' ? rowNumbers(segment.visibleRows(eventTable(schema))) : selected;
    totals.add(measure, tally(reader, rows, measure), (code) => typeAt(reader, code));
  });
  if (isWhole) wholeTotals.set(segments, { ...wholeTotals.get(segments), [measure]: totals });
  return totals;
}

// A segment's counters are tallies of all its visible events, packed into one catalog value: one by day and type
// and, where cases cannot span segments, one of the relations.
import { hasCode } from '../../../shared/errors';
import { asBuffer } from '../store/batch';
import { PageWriter, readFooter } from '../store/paged-file';
import { rowNumbers } from '../store/row-numbers';
import { eventTable } from '../store/schema';
import type { Segment } from '../store/segment';
import { memorySource } from '../store/storage';
import { blockOfSegment } from './case-block';
import { countCases, countDays } from './counting';
import { dayClock } from './day-clock';
import { defaultPerspective } from './perspective';
import { Tally, type TallyLayout } from './tally';

/** Raise it when the layout changes: counters of any other are rebuilt. */
const FORMAT = 1;

export const COUNTED = ['days', 'relations'] as const;
export type Counted = (typeof COUNTED)[number];

export interface CountersFooter extends Record<Counted, TallyLayout> {
  format: number;
  zone: string;
  /** Of the segments that are counted. */
  stamps: string[];
}

export function isCurrent(footer: CountersFooter, zone: string): boolean {
  return footer.format === FORMAT && footer.zone === zone;
}

export function packTallies(
  stamps: string[],
  zone: string,
  { days, relations }: Record<Counted, Tally>,
): Buffer {
  const writer = new PageWriter();
  return writer.finish({
    format: FORMAT,
    stamps,
    zone,
    days: days.write(writer),
    relations: relations.write(writer),
  } satisfies CountersFooter);
}

export function packCounters(segment: Segment, zone: string): Buffer {
  const { schema } = segment;
  const rows = rowNumbers(segment.visibleRows(eventTable(schema)));
  const activities = defaultPerspective(schema).activities(segment, rows);
  const [days, relations] = [new Tally(), new Tally()];
  countDays(segment, rows, activities, days, dayClock(zone));
  if (typeof schema.cases === 'number')
    countCases(blockOfSegment(segment, rows, schema.cases, activities, 0), relations);
  return packTallies([segment.stamp], zone, { days, relations });
}

/** The stored counters of one dataset, by segment stamp. */
export class Counters {
  constructor(
    /** The stamps that have counters, as far as is known. */
    readonly stamps: Set<string>,
    readonly load: (stamp: string) => Uint8Array | undefined,
    private readonly onBroken: () => void,
  ) {}

  /** False if there are none to trust; the caller then counts for itself. */
  addTo(tally: Tally, { stamp }: Pick<Segment, 'stamp'>, which: Counted, zone: string): boolean {
    if (!this.stamps.has(stamp)) return false;
    try {
      const source = memorySource(stamp, asBuffer(this.load(stamp) ?? new Uint8Array()));
      const footer = readFooter<CountersFooter>(source);
      if (isCurrent(footer, zone) && footer.stamps[0] === stamp) {
        tally.addStored(source, footer[which]);
        return true;
      }
    } catch (error) {
      if (!hasCode(error, 'DAMAGED')) throw error;
    }
    this.drop(stamp);
    return false;
  }

  /** Has them counted again. */
  drop(stamp: string): void {
    this.stamps.delete(stamp);
    this.onBroken();
  }
}

// A segment's counters are the tallies of all its visible events, packed into one catalog value:
// a page of day cells, a page of relation cells, and a footer that names the types.
import { hasCode } from '../../../shared/errors';
import { asBuffer } from '../store/batch';
import { CHECKSUM_BYTES, PageWriter, readFooter, readPage } from '../store/paged-file';
import { rowNumbers } from '../store/row-numbers';
import { eventTable } from '../store/schema';
import type { Segment } from '../store/segment';
import { memorySource } from '../store/storage';
import { tally, typeAt, type Measure } from './tally';

/** Raise it when the layout changes: counters of any other are rebuilt. */
const FORMAT = 1;

interface Footer extends Record<Measure, { position: number; bytes: number }> {
  format: number;
  types: string[];
}

export function packCounters(segment: Segment): Buffer {
  const reader = segment.open();
  const rows = rowNumbers(segment.visibleRows(eventTable(segment.schema)));
  const writer = new PageWriter();
  const write = (measure: Measure): Footer[Measure] => {
    const { position } = writer;
    const cells = tally(reader, rows, measure);
    writer.copy(asBuffer(cells));
    return { position, bytes: cells.byteLength };
  };
  const column = reader.column(segment.schema.type.table, segment.schema.type.column);
  const length = 1 + (column.type === 'coded' ? column.dictionary.values.length : 0);
  const types = Array.from({ length }, (_, code) => typeAt(reader, code));
  return writer.finish({
    format: FORMAT,
    days: write('days'),
    relations: write('relations'),
    types,
  } satisfies Footer);
}

/** The stored counters of one dataset, by segment stamp. */
export class Counters {
  constructor(
    /** The stamps that have counters, as far as is known. */
    readonly stamps: Set<string>,
    private readonly load: (stamp: string) => Uint8Array | undefined,
    private readonly onBroken: () => void,
  ) {}

  /** Undefined if there are none to trust; the caller then counts for itself. */
  read({ stamp }: Segment, measure: Measure): { cells: Int32Array; types: string[] } | undefined {
    if (!this.stamps.has(stamp)) return undefined;
    try {
      const source = memorySource(stamp, asBuffer(this.load(stamp) ?? new Uint8Array()));
      const footer = readFooter<Footer>(source);
      if (footer.format === FORMAT) {
        const page = readPage(source, footer[measure].position, footer[measure].bytes + CHECKSUM_BYTES);
        return { cells: new Int32Array(new Uint8Array(page).buffer), types: footer.types };
      }
    } catch (error) {
      if (!hasCode(error, 'DAMAGED')) throw error;
    }
    this.stamps.delete(stamp);
    this.onBroken();
    return undefined;
  }
}

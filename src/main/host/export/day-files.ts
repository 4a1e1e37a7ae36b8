// Parquet files in the layout that Hive began and SQL engines know: FOLDER/day=2024-01-05/part-0.parquet.
import { dayClock, dayName, UNDATED } from '../../engine/mining/day-clock';
import { viewAs } from '../../engine/mining/shelf';
import type { SaveFile } from './by-day';
import { Splice, type Cells } from './cells';
import { parquetOf } from './parquet';
import { flatten, timeColumn } from './table';
import { expand, spell } from './texts';
import { typedCells } from './typed-cells';
import type { Times } from './vector';
import type { Encoder, View } from './view';

/** What those engines read as null. */
const NO_DAY = '__HIVE_DEFAULT_PARTITION__';

/** The typed cells of the events, and then a column of their days. */
function withDayColumn({ table, dataset }: View): Encoder {
  const { columns } = flatten(table);
  const clock = dayClock(dataset.zone);
  return (frame) => {
    const { codes, seconds } = timeColumn(table).read(frame) as Times;
    const { out } = frame;
    const values = spell(out, seconds.length, (at) => {
      const start = out.claim(4);
      out.view.setInt32(start, clock(seconds[at]), true);
      return true;
    });
    return [...typedCells(frame, columns), expand({ codes, values })];
  };
}

/** The view's events, oldest first and then those with no time, in batches that each lie within a day. */
async function* withDays(view: View): AsyncGenerator<{ day: string; cells: Cells }> {
  let hasUndated = false;
  for (const wantsUndated of [false, true]) {
    if (wantsUndated && !hasUndated) return;
    for await (const batch of view.rows(withDayColumn(view), 'time')) {
      const days = viewAs(Int32Array, batch[batch.length - 1].data);
      for (let from = 0, to = 1; from < days.length; from = to++) {
        while (days[to] === days[from]) to++;
        const isUndated = days[from] === UNDATED;
        hasUndated ||= isUndated;
        if (isUndated !== wantsUndated) continue;
        const splice = new Splice();
        splice.add(splice.open(batch), from, to);
        yield { day: isUndated ? NO_DAY : dayName(days[from]), cells: splice.finish() };
      }
    }
  }
}

/** Returns the bytes written. A second call writes the same names again. */
export async function writeDays(view: View, save: SaveFile): Promise<number> {
  const isTaken = flatten(view.table).names.some((name) => name.toLowerCase() === 'day');
  const batches = withDays(view);
  const parts = new Map<string, number>();
  let bytes = 0;
  try {
    for (let next = await batches.next(); !next.done;) {
      const { day } = next.value;
      const ofDay = async function* (): AsyncGenerator<Cells> {
        for (; !next.done && next.value.day === day; next = await batches.next()) yield next.value.cells;
      };
      // A chain whose clock runs backwards comes to a day twice.
      const part = parts.get(day) ?? 0;
      parts.set(day, part + 1);
      bytes += await save(
        `${isTaken ? 'wakeline_day' : 'day'}=${day}/part-${part}.parquet`,
        parquetOf(view.table, ofDay()),
      );
    }
  } finally {
    await batches.return(undefined);
  }
  return bytes;
}

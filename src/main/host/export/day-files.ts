// Parquet files in the layout that Hive began and SQL engines know: FOLDER/day=2024-01-05/part-0.parquet.
import type { Event } from '../../../shared/replies';
import { dayClock, dayName } from '../../engine/mining/day-clock';
import type { SaveFile } from './by-day';
import { writeParquet } from './parquet';
import { flatten } from './table';
import type { View } from './view';

/** What those engines read as null. */
const NO_DAY = '__HIVE_DEFAULT_PARTITION__';

/** The view's events, oldest first and then those with no time, in batches that each lie within a day. */
async function* withDays(view: View): AsyncGenerator<{ day: string; events: Event[] }> {
  const clock = dayClock(view.dataset.zone);
  let hasUndated = false;
  for await (const batch of view.events('time')) {
    const dated = batch.filter(({ time }) => time !== null);
    const days = dated.map(({ time }) => clock(Math.floor(Date.parse(time ?? '') / 1000)));
    hasUndated ||= dated.length < batch.length;
    for (let from = 0, to = 1; from < dated.length; from = to++) {
      while (days[to] === days[from]) to++;
      yield { day: dayName(days[from]), events: dated.slice(from, to) };
    }
  }
  if (!hasUndated) return;
  for await (const batch of view.events('time')) {
    const events = batch.filter(({ time }) => time === null);
    if (events.length > 0) yield { day: NO_DAY, events };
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
      const events = async function* (): AsyncGenerator<Event[]> {
        for (; !next.done && next.value.day === day; next = await batches.next()) yield next.value.events;
      };
      // A chain whose clock runs backwards comes to a day twice.
      const part = parts.get(day) ?? 0;
      parts.set(day, part + 1);
      bytes += await save(
        `${isTaken ? 'wakeline_day' : 'day'}=${day}/part-${part}.parquet`,
        writeParquet({ ...view, events }),
      );
    }
  } finally {
    await batches.return(undefined);
  }
  return bytes;
}

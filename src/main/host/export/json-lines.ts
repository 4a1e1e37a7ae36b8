import type { Event } from '../../../shared/replies';
import type { Column } from './table';
import type { Content, View } from './view';

function toLine(event: Event, columns: readonly Column[]): string {
  const record: Record<string, unknown> = {};
  for (const column of columns) record[column.name] = column.of(event);
  if ('attributes' in event) record.attributes = event.attributes;
  if ('args' in event) record.args = event.args;
  if ('keys' in event) Object.assign(record, { keys: event.keys, data: event.data });
  return `${JSON.stringify(record)}\n`;
}

export async function* writeJsonLines(view: View): Content {
  for await (const events of view.events()) {
    yield events.map((event) => toLine(event, view.table.fixed)).join('');
  }
}

import type { JsonPiece, Piece } from '../files/chunk';
import { isInexact, isObject, type JsonDocument, type JsonObject } from '../files/json-document';
import type { WrapperKeys } from '../files/json-scan';
import { readJsonValues } from '../files/json-values';
import type { Columns, EventSink } from './columns';
import { isUsualActivity } from './mapping';
import { putValue } from './values';

export const LOG_WRAPPERS: WrapperKeys = {
  lists: ['events', 'log', 'data', 'rows', 'records', 'items', 'results', 'result', 'value'],
  envelopes: ['response', 'result', 'data', 'log'],
};

const SEVERAL_LISTS =
  'the object wraps more than one list of events. Save them as one list, or each in a file of its own.';

export function readJsonEvents(
  piece: Piece<JsonPiece>,
  activity: string[],
  columns: Columns,
  sink: EventSink,
): void {
  // The events of an outline came before it, as elements.
  const isOutline = piece.holds === 'outline';
  readJsonValues(piece, {
    document: documentReader(activity, columns, sink, isOutline),
    broken: (cause, line) => isOutline || sink.broken(cause, line),
  });
}

/** `activity` has the paths that the user named, by which an event is told from a wrapper around events. */
export function documentReader(
  activity: string[],
  columns: Columns,
  sink: EventSink,
  isOutline = false,
): (document: JsonDocument) => void {
  const isActivity = (key: string, value: unknown): boolean =>
    (typeof value !== 'object' && isUsualActivity(key)) || activity.includes(key);

  function listsIn(object: JsonObject): JsonObject[][] {
    const lists: JsonObject[][] = [];
    for (const key in object) {
      const value = object[key];
      if (typeof value !== 'object') continue;
      if (Array.isArray(value) && LOG_WRAPPERS.lists.includes(key) && value.every(isObject))
        lists.push(value);
      else if (isObject(value) && LOG_WRAPPERS.envelopes.includes(key)) lists.push(...listsIn(value));
    }
    return lists.length > 0 && hasActivity(object, '') ? [] : lists;
  }

  function hasActivity(object: JsonObject, prefix: string): boolean {
    return Object.entries(object).some(([key, value]) =>
      isObject(value) ? hasActivity(value, `${prefix}${key}.`) : isActivity(prefix + key, value),
    );
  }

  function readEvent(value: unknown, document: JsonDocument): void {
    if (value === null) return;
    if (!isObject(value))
      return sink.broken('an event must be a JSON object with named fields.', document.line);
    if (hasInexact(value)) document.keepDigits();
    document.keepFractions();
    columns.clearRow();
    for (const key in value) putValue(columns, key, value[key]);
    sink.row(columns.cells, document.lineOf(value));
  }

  return (document) => {
    const { value } = document;
    const values: unknown[] = Array.isArray(value) ? value : [value];
    for (const each of values) {
      const lists = isObject(each) ? listsIn(each) : [];
      const likely = lists.length > 1 ? lists.filter(([first]) => first && hasActivity(first, '')) : lists;
      if (likely.length > 1) sink.broken(SEVERAL_LISTS, document.line);
      else if (isOutline) continue;
      else if (lists.length === 0) readEvent(each, document);
      else for (const event of likely[0] ?? lists[0]) readEvent(event, document);
    }
  };
}

function hasInexact(value: unknown): boolean {
  if (typeof value !== 'object' || value === null) return isInexact(value);
  for (const key in value) if (hasInexact((value as JsonObject)[key])) return true;
  return false;
}

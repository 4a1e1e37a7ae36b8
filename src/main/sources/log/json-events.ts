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

export function readJsonEvents(
  piece: Piece<JsonPiece>,
  activity: string[],
  columns: Columns,
  sink: EventSink,
): void {
  // The events of an outline came before it, as elements.
  if (piece.holds === 'outline') return;
  readJsonValues(piece, {
    document: documentReader(activity, columns, sink),
    broken: (cause, line) => sink.broken(cause, line),
  });
}

/** `activity` has the paths that the user named, by which an event is told from a wrapper around events. */
export function documentReader(
  activity: string[],
  columns: Columns,
  sink: EventSink,
): (document: JsonDocument) => void {
  const isActivity = (key: string, value: unknown): boolean =>
    (typeof value !== 'object' && isUsualActivity(key)) || activity.includes(key);

  function listIn(object: JsonObject): unknown[] | undefined {
    for (const key in object) {
      const value = object[key];
      if (typeof value !== 'object') continue;
      const isList = Array.isArray(value) && LOG_WRAPPERS.lists.includes(key) && value.every(isObject);
      const list = isList
        ? value
        : isObject(value) && LOG_WRAPPERS.envelopes.includes(key)
          ? listIn(value)
          : undefined;
      if (list) return hasActivity(object, '') ? undefined : list;
    }
    return undefined;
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
      const list = isObject(each) ? listIn(each) : undefined;
      if (list) for (const event of list) readEvent(event, document);
      else readEvent(each, document);
    }
  };
}

function hasInexact(value: unknown): boolean {
  if (typeof value !== 'object' || value === null) return isInexact(value);
  for (const key in value) if (hasInexact((value as JsonObject)[key])) return true;
  return false;
}

import { WakelineError } from '../../../shared/errors';
import type { Attribute, LogEvent } from '../../../shared/log';
import { badQuery } from '../../../shared/query/tokens';
import type { Match } from '../../../shared/replies';
import { CASE_FIELDS } from '../../engine/mining/case-tests';
import type { NameType } from '../../engine/mining/charts';
import type { Field } from '../../engine/query/bind';
import { columnDimension, mapDimension } from '../../engine/query/dimension';
import { timeField } from '../../engine/query/ordered-fields';
import { Pace } from '../../engine/query/pace';
import { readPageOfEvents } from '../../engine/query/page';
import { anyOf, EVERYTHING, type Predicate } from '../../engine/query/predicate';
import type { DatasetRecord } from '../../engine/query/record';
import type { Version } from '../../engine/query/version';
import type { ColumnRef } from '../../engine/store/schema';
import type { StoredRow } from '../../engine/store/stored-row';
import { unknownViewField, type Dialect, type Kind, type View, type ViewRequest } from '../kind';
import { textListing } from '../listing';
import { chooseReading } from './attributes';
import { attributeField, attributeListing, textField, wordsIn } from './fields';
import { foldId } from './folding';
import { attributeColumn, CASE, logSchema } from './schema';
import { toUlid, ulidStartsWith } from './ulid';

const BUILT_IN = ['type', 'activity', 'time', 'case', 'id', 'has', ...CASE_FIELDS];
const NO_ACTIVITY = '(none)';
/** A shorter start of a ULID spans more than a few hours. */
const SHORTEST_ULID_PREFIX = 6;
const MOST_MATCHES = 20;

const nameType: NameType = (hex) => {
  const name = hex === '' ? NO_ACTIVITY : Buffer.from(hex, 'hex').toString();
  return { type: name, label: name };
};

function toIso(seconds: number, nanos: number): string {
  const iso = new Date(seconds * 1000 + Math.floor(nanos / 1e6)).toISOString();
  if (nanos % 1e6 === 0) return iso;
  return `${iso.slice(0, -1)}${String(nanos % 1e6)
    .padStart(6, '0')
    .replace(/000$/, '')}Z`;
}

/** Seconds with a fraction hold microseconds, and no more. */
export function splitSeconds(seconds: number): [whole: number, nanos: number] {
  const whole = Math.floor(seconds + 5e-7);
  return [whole, Math.max(0, Math.round((seconds - whole) * 1e6)) * 1000];
}

export function secondsToIso(seconds: number): string {
  return toIso(...splitSeconds(seconds));
}

function dialectOf({ log, zone }: DatasetRecord): Dialect {
  const tag = log?.tag ?? 0;
  const readings = (log?.attributes ?? []).map(([, fitting]) => chooseReading(fitting));
  const attributes = (log?.attributes ?? []).map(([name], at): Attribute => ({
    name,
    type: readings[at].type,
    field: BUILT_IN.includes(name) || name.startsWith('attr.') ? `attr.${name}` : name,
  }));
  const columns = attributes.map(({ name }) => attributeColumn(name));

  const idField: Field = (term) => {
    if (term.op === 'has') return EVERYTHING;
    const isWhole = term.op === 'prefix' || (term.op === 'equals' && term.value.length === 26);
    const predicate = isWhole ? ulidStartsWith(term.value, tag) : undefined;
    if (!predicate) throw badQuery('"id" takes a ULID of 26 characters, or its start and a "*".');
    return predicate;
  };
  const fields = new Map<string, Field>([
    ['type', textField(logSchema.type)],
    ['time', timeField(logSchema, zone)],
    ['id', idField],
  ]);
  attributes.forEach(({ name, field }, at) => {
    for (const alias of [`attr.${name}`, field])
      fields.set(alias, attributeField(columns[at], readings[at], zone));
  });
  const searched = [logSchema.type, CASE, ...columns];

  const refOf = (role: 'case' | 'activity', name: string): ColumnRef => {
    if (name === 'case') return CASE;
    if (name === 'type' || name === 'activity') return logSchema.type;
    const at = attributes.findIndex((each) => [each.field, `attr.${each.name}`].includes(name));
    if (at < 0) throw unknownViewField(role, name, ['case', 'type', ...attributes.map(({ field }) => field)]);
    return columns[at];
  };

  return {
    vocabulary: { fields, words: (text) => wordsIn(searched, text) },
    attributes,
    listed: new Map([
      ['type', textListing(logSchema.type)],
      ['activity', textListing(logSchema.type)],
      ['case', textListing(CASE)],
      ...attributes.map(({ field }, at) => [field, attributeListing(columns[at], readings[at])] as const),
    ]),
    caseFields: ['case', ...attributes.map(({ field }) => field)],
    activityFields: ['type', ...attributes.map(({ field }) => field)],
    view: (request) =>
      view(request, refOf('case', request.case ?? 'case'), refOf('activity', request.activity ?? 'type')),

    toEvent(row: StoredRow): LogEvent {
      const type = String(row.bytes('type'));
      const start = row.number('start');
      const known: [string, LogEvent['attributes'][string]][] = [];
      for (let at = 0; at < attributes.length; at++) {
        const text = row.bytes(columns[at].column)?.toString();
        const value = text === undefined ? undefined : readings[at].read(text);
        if (value !== undefined) known.push([attributes[at].name, value]);
      }
      const time = toIso(row.key[0], row.key[1]);
      const event = {
        id: toUlid(row.key, tag),
        time,
        type,
        label: type,
        case: String(row.bytes('case')),
        attributes: Object.fromEntries(known),
      };
      return start === null ? event : { ...event, start: secondsToIso(start) };
    },
  };
}

function view({ caseByType, foldCase = false }: ViewRequest, cases: ColumnRef, activities: ColumnRef): View {
  if (caseByType && Object.keys(caseByType).length > 0) {
    throw new WakelineError(
      'BAD_REQUEST',
      'A case field for each type is for chains. In a log, name one field.',
    );
  }
  const named = textField(activities);
  const ids = columnDimension(cases);
  return {
    cases: foldCase ? mapDimension(ids, foldId) : ids,
    activities: columnDimension(activities),
    caseKey: cases === CASE && !foldCase ? '' : JSON.stringify([cases.column, foldCase]),
    activityKey: activities === logSchema.type ? '' : activities.column,
    nameType,
    nameCase: String,
    caseField: textField(cases, foldCase),
    activityField(term) {
      const isNone = term.op === 'equals' && term.value === NO_ACTIVITY;
      return isNone
        ? anyOf([named(term), { op: 'not', operand: { op: 'present', ref: activities } }])
        : named(term);
    },
  };
}

async function resolve(
  version: Version,
  pasted: string,
  dialect: Dialect,
): Promise<Omit<Match, 'dataset'>[]> {
  const first = async (predicate: Predicate, limit: number): Promise<StoredRow[]> =>
    (await readPageOfEvents({ version, predicate, pace: new Pace() }, { limit, oldestFirst: true })).events;
  const text = pasted.trim();
  const matches: Omit<Match, 'dataset'>[] = [];
  for (const id of new Set([pasted, text])) {
    const events = id === '' ? [] : await first({ op: 'oneOf', ref: CASE, values: [Buffer.from(id)] }, 1);
    if (events.length > 0) matches.push({ kind: 'case', case: id });
  }
  const byId =
    text.length >= SHORTEST_ULID_PREFIX ? ulidStartsWith(text, version.record.log?.tag ?? 0) : undefined;
  for (const row of byId ? await first(byId, MOST_MATCHES) : []) {
    const event = dialect.toEvent(row);
    matches.push({
      kind: 'event',
      id: event.id,
      case: event.case,
      label: event.label,
      time: event.time ?? undefined,
    });
  }
  return matches;
}

export const log: Kind = { name: 'log', schema: logSchema, dialect: dialectOf, resolve };

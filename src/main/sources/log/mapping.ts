import { WakelineError } from '../../../shared/errors';
import type { Request } from '../../../shared/requests';
import { twinName } from './columns';

/** Columns that mark Wakeline's own exports. */
export const OWN_ID = 'wakeline:id';
export const OWN_START = 'wakeline:start';

export type LogOptions = Omit<Request<'preview'>, 'paths'>;

/** The columns of each role. Several make one activity, or a date and a time of day. */
export interface Mapping {
  case: string[];
  activity: string[];
  time: string[];
  start: string[];
}

export type Role = keyof Mapping;
export const ROLES: Role[] = ['case', 'activity', 'time', 'start'];

/** Best first. Names in one entry are as good as each other, so a file that has two of them is asked about. */
const USUAL_NAMES: Record<Role, string[]> = {
  case: [
    'caseconceptname',
    'caseid case casekey caseidentifier casenumber caseno casenr',
    'traceid trace processinstanceid procinstid processinstance instanceid fallid',
  ],
  activity: [
    'conceptname',
    'activity activityname',
    'activityen activitylabel eventname aktivität',
    'event eventtype task taskname action step activityid',
  ],
  time: [
    'timetimestamp',
    'completetimestamp completiontimestamp endtimestamp',
    'timestamp',
    'eventtime eventtimestamp datetime',
    'completiontime completetime completedat endtime',
    'time ts zeitstempel',
    'eventdate date',
    'enddate completiondate',
  ],
  start: [],
};
const SHOWN_COLUMNS = 60;

/** `Case ID`, `case_id` and `caseId` are one name. */
function plain(name: string): string {
  return name.toLowerCase().replace(/[^\p{L}\d]/gu, '');
}

export function isUsualActivity(name: string): boolean {
  return USUAL_NAMES.activity.some((names) => names.split(' ').includes(plain(name)));
}

/** As given, or else as found by name. A role that neither settles has no columns. */
export function findMapping(columns: string[], options: LogOptions, isXes: boolean): Mapping {
  const mapping: Mapping = { case: [], activity: [], time: [], start: [] };
  for (const role of ROLES) {
    const named = [options[role] ?? []].flat().flatMap((name) => namedColumns(columns, name));
    if (named.every((name) => columns.includes(name))) mapping[role] = named;
  }
  const taken = Object.values(mapping).flat();
  const free = columns.filter((name) => !taken.includes(name) && !columns.includes(twinName(name, 2)));
  // An export may have an attribute with a name that is otherwise the best.
  const isOwnTable = columns.includes(OWN_ID) && !isXes;
  for (const role of ROLES.filter((each) => options[each] === undefined)) {
    if (role === 'start') mapping.start = free.filter((name) => name === OWN_START);
    else mapping[role] = isOwnTable && free.includes(role) ? [role] : usualColumn(free, role);
  }
  return mapping;
}

function namedColumns(columns: string[], name: string): string[] {
  if (columns.includes(name)) return [name];
  if (name.includes('+')) return name.split('+').flatMap((part) => namedColumns(columns, part));
  const alike = columns.filter((column) => plain(column) === plain(name));
  return alike.length === 1 ? alike : [name];
}

export function usualColumn(columns: string[], role: Role): string[] {
  for (const names of USUAL_NAMES[role]) {
    const found = columns.filter((column) => names.split(' ').includes(plain(column)));
    if (found.length > 0) return found.length === 1 ? found : [];
  }
  return [];
}

/** `source` names the file, and `hint` is a further way out. */
export function requireMapping(
  source: string,
  columns: string[],
  mapping: Mapping,
  options: LogOptions,
  hint = '',
): void {
  const open = ROLES.filter((role) => mapping[role].length === 0 && (role !== 'start' || options.start));
  if (open.length === 0) return;
  const causes = open.map((role) => {
    const given = [options[role] ?? []].flat().join('+');
    return given ? `there is no column "${given}" for the ${role}` : `no column is clearly the ${role}`;
  });
  const shown = columns.slice(0, SHOWN_COLUMNS).map((name) => name.replace(/\p{C}/gu, '').slice(0, 80));
  const list = `${shown.join(', ')}${columns.length > shown.length ? ', …' : ''}`;
  const flags = open.map((role) => `--${role}`).join(', ');
  const message = `${source}: ${causes.join('; ')}. Choose (${flags}) among its columns: ${list}.${hint}`;
  throw new WakelineError('NEEDS_MAPPING', message, columns);
}

/** The text of a role in one row, which is empty if all its cells are. */
export function joinCells(cells: string[], indexes: number[], separator: string): string {
  if (indexes.length === 1) return cells[indexes[0]] ?? '';
  const parts = indexes.map((index) => cells[index] ?? '');
  return parts.some(Boolean) ? parts.join(separator) : '';
}

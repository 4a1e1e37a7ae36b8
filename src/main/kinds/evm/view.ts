import { badQuery, suggestion } from '../../../shared/query/tokens';
import { WakelineError } from '../../../shared/errors';
import type { NameType } from '../../engine/mining/charts';
import type { Field } from '../../engine/query/bind';
import {
  columnDimension,
  havingValue,
  joinDimensions,
  mapDimension,
  switchDimension,
  type Dimension,
} from '../../engine/query/dimension';
import { EVERYTHING } from '../../engine/query/predicate';
import { valueTest } from '../../engine/query/sieve';
import { unknownViewField, type View, type ViewRequest } from '../kind';
import { ARGUMENT_NAMES, argumentDimension } from './arguments';
import { ADDRESS, hexField, WORD } from './hex-fields';
import { knownLabels, nameType } from './labels';
import { EVENTS, evmSchema, TOPICS, TRANSACTIONS } from './schema';
import { transactionField, typeField } from './vocabulary';

const EMITTER = { table: EVENTS, column: 'address' };
const UNKNOWN = '(unknown)';
const ADDRESS_DIGITS = 40;

/** As words, so that an address is one case whether it is a sender, an emitter or in a topic. */
const padded = (table: number, column: string): Dimension =>
  mapDimension(columnDimension({ table, column }), (address) => Buffer.concat([Buffer.alloc(12), address]));

const CASES = new Map<string, () => Dimension>([
  ['tx', () => columnDimension({ table: TRANSACTIONS, column: 'hash' })],
  ['address', () => padded(EVENTS, 'address')],
  ['tx.from', () => padded(TRANSACTIONS, 'from')],
  ['tx.to', () => padded(TRANSACTIONS, 'to')],
  ...TOPICS.slice(1).map((column) => [column, () => columnDimension({ table: EVENTS, column })] as const),
  ...ARGUMENT_NAMES.map((name) => [`arg.${name}`, () => argumentDimension(name)] as const),
]);
export const CASE_CHOICES = [...CASES.keys()];

/** A word shows as a number if it is small, and as an address if it could be one. */
function nameCase(word: Buffer): string {
  const value = BigInt(`0x${word.toString('hex')}`);
  if (value < 2n ** 96n) return String(value);
  return `0x${word.toString('hex', value < 2n ** 160n ? 12 : 0)}`;
}

const nameContract: NameType = (hex) =>
  hex === ''
    ? { type: UNKNOWN, label: UNKNOWN }
    : { type: `0x${hex}`, label: `0x${hex.slice(0, 6)}…${hex.slice(-4)}` };

const nameBoth: NameType = (hex) => {
  // A topic has 64 digits and an address 40, and either may be absent.
  const split = hex.length % 64 === ADDRESS_DIGITS ? hex.length - ADDRESS_DIGITS : hex.length;
  const [event, contract] = [nameType(hex.slice(0, split)), nameContract(hex.slice(split))];
  return { type: `${event.type}@${contract.type}`, label: `${event.label} @ ${contract.label}` };
};

function namedField(activities: Dimension, name: NameType): Field {
  return (term) => {
    if (term.op !== 'equals') throw badQuery('"activity" takes the id or label of one activity.');
    return havingValue(activities, (value) => {
      const { type, label } = name(value?.toString('hex') ?? '');
      return type === term.value.toLowerCase() || label === term.value;
    });
  };
}

const types = columnDimension(evmSchema.type);
const contracts = columnDimension(EMITTER);
const both = joinDimensions(types, contracts);
const contractField: Field = (term) =>
  (term.op === 'equals' && !ADDRESS.read(term.value)
    ? namedField(contracts, nameContract)
    : hexField(EMITTER, ADDRESS))(term);

const ACTIVITIES = new Map<string, Pick<View, 'activities' | 'nameType' | 'activityField'>>([
  ['type', { activities: types, nameType, activityField: typeField }],
  ['address', { activities: contracts, nameType: nameContract, activityField: contractField }],
  ['type+address', { activities: both, nameType: nameBoth, activityField: namedField(both, nameBoth) }],
]);
export const ACTIVITY_CHOICES = [...ACTIVITIES.keys()];

function caseDimension(field: string): Dimension {
  const dimension = CASES.get(field === 'case' ? 'tx' : field)?.();
  if (!dimension) throw unknownViewField('case', field, CASE_CHOICES);
  return dimension;
}

export function evmView({ case: field, caseByType = {}, activity = 'type' }: ViewRequest): View {
  const activities = ACTIVITIES.get(activity);
  if (!activities) throw unknownViewField('activity', activity, ACTIVITY_CHOICES);
  const named = { ...activities, nameCase, activityKey: activity === 'type' ? '' : activity };
  const byType = Object.entries(caseByType);
  if (byType.length === 0 && [undefined, 'tx', 'case'].includes(field)) {
    return { ...named, cases: TRANSACTIONS, caseKey: '', caseField: transactionField };
  }

  const rules = byType.map(([value, each]) => {
    const labels = [...knownLabels().values()];
    if (!/^(0x|\(anonymous\)$)/i.test(value) && !labels.includes(value)) {
      throw new WakelineError('BAD_REQUEST', `No type is labelled "${value}". ${suggestion(value, labels)}`);
    }
    return { when: typeField({ op: 'equals', field: 'type', value }), use: caseDimension(each) };
  });
  if (field) rules.push({ when: EVERYTHING, use: caseDimension(field) });
  const cases = byType.length > 0 ? switchDimension(rules) : rules[0].use;
  const caseField: Field = (term) => havingValue(cases, valueTest(hexField(EMITTER, WORD)(term)));
  return { ...named, cases, caseKey: JSON.stringify([field, byType]), caseField };
}

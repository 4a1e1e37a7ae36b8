import { WakelineError } from '../../../shared/errors';
import { badQuery, suggestion } from '../../../shared/query/tokens';
import type { NameType } from '../../engine/mining/charts';
import type { Field } from '../../engine/query/bind';
import {
  columnDimension,
  havingValue,
  joinDimensions,
  switchDimension,
  type Dimension,
} from '../../engine/query/dimension';
import { EVERYTHING } from '../../engine/query/predicate';
import { valueTest } from '../../engine/query/verdicts';
import type { AddressBook } from '../address-book';
import { unknownViewField, type Dialect, type View, type ViewRequest } from '../kind';
import { transactionField } from './fields';
import { hexField, type HexSyntax } from './hex-field';
import { EMITTER, TRANSACTION_HASH, TRANSACTIONS } from './tables';
import type { EventTypes } from './types';

const UNKNOWN = '(unknown)';
const TYPE_DIGITS = 64;

/** What a chain's cases and activities are made of. */
export interface ViewScheme {
  types: EventTypes;
  hash: HexSyntax;
  address: HexSyntax;
  addressDigits: number;
  book: AddressBook;
  /** What may be the case, other than the transaction. Their values are all of the `caseSyntax`. */
  cases: ReadonlyMap<string, () => Dimension>;
  caseSyntax: HexSyntax;
  nameCase(value: Buffer): string;
}

type Activities = Pick<View, 'activities' | 'nameType' | 'activityField'>;

function namedField(activities: Dimension, name: NameType): Field {
  return (term) => {
    if (term.op !== 'equals') throw badQuery('"activity" takes the id or label of one activity.');
    return havingValue(activities, (value) => {
      const { type, label } = name(value?.toString('hex') ?? '');
      return type === term.value.toLowerCase() || label === term.value;
    });
  };
}

function activityChoices(scheme: ViewScheme): Map<string, Activities> {
  const { types, address, addressDigits, book } = scheme;
  const nameContract: NameType = (hex) => {
    if (hex === '') return { type: UNKNOWN, label: UNKNOWN };
    const type = types.show(hex);
    const short = type.length > 12 ? `${type.slice(0, 8)}…${type.slice(-4)}` : type;
    return { type, label: book.nameOf(hex) ?? short };
  };
  const nameBoth: NameType = (hex) => {
    // Either may be absent, which the length tells.
    const split = (hex.length - addressDigits) % TYPE_DIGITS === 0 ? hex.length - addressDigits : hex.length;
    const [event, contract] = [types.nameType(hex.slice(0, split)), nameContract(hex.slice(split))];
    return { type: `${event.type}@${contract.type}`, label: `${event.label} @ ${contract.label}` };
  };

  const byType = columnDimension(types.ref);
  const contracts = columnDimension(EMITTER);
  const both = joinDimensions(byType, contracts);
  const contractField: Field = (term) =>
    (term.op === 'equals' && !address.read(term.value)
      ? namedField(contracts, nameContract)
      : hexField(EMITTER, address))(term);
  return new Map([
    ['type', { activities: byType, nameType: types.nameType, activityField: types.typeField }],
    [
      'address',
      { activities: contracts, nameType: nameContract, activityField: book.labelled(contractField) },
    ],
    ['type+address', { activities: both, nameType: nameBoth, activityField: namedField(both, nameBoth) }],
  ]);
}

export function chainViews(scheme: ViewScheme): Pick<Dialect, 'caseFields' | 'activityFields' | 'view'> {
  const { types } = scheme;
  const activityByName = activityChoices(scheme);
  const activityFields = [...activityByName.keys()];
  const caseFields = ['tx', ...scheme.cases.keys()];
  const isTransaction = (field: string): boolean => field === 'tx' || field === 'case';

  function caseDimension(field: string): Dimension {
    const dimension = isTransaction(field) ? columnDimension(TRANSACTION_HASH) : scheme.cases.get(field)?.();
    if (!dimension) throw unknownViewField('case', field, caseFields);
    return dimension;
  }

  function view({ case: field, caseByType = {}, activity = 'type' }: ViewRequest): View {
    const activities = activityByName.get(activity);
    if (!activities) throw unknownViewField('activity', activity, activityFields);
    const named = {
      ...activities,
      nameCase: (value: Buffer) => scheme.nameCase(value),
      activityKey: activity === 'type' ? '' : activity,
    };
    const byType = Object.entries(caseByType);
    if (byType.length === 0 && isTransaction(field ?? 'tx')) {
      return { ...named, cases: TRANSACTIONS, caseKey: '', caseField: transactionField(scheme.hash) };
    }

    const rules = byType.map(([value, each]) => {
      const labels = [...types.labels().values()];
      if (!/^(0x|\(anonymous\)$)/i.test(value) && !labels.includes(value)) {
        throw new WakelineError(
          'BAD_REQUEST',
          `No type is labelled "${value}". ${suggestion(value, labels)}`,
        );
      }
      return { when: types.typeField({ op: 'equals', field: 'type', value }), use: caseDimension(each) };
    });
    if (field) rules.push({ when: EVERYTHING, use: caseDimension(field) });
    const cases = byType.length > 0 ? switchDimension(rules) : rules[0].use;
    const caseField: Field = (term) =>
      havingValue(cases, valueTest(hexField(EMITTER, scheme.caseSyntax)(term)));
    return {
      ...named,
      cases,
      caseKey: JSON.stringify([field, byType]),
      caseField: scheme.book.labelled(caseField),
    };
  }

  return { caseFields, activityFields, view };
}

import type { Filter } from '../../shared/query/filter';
import { useEventTypes } from '../annotations/use-event-types';
import { conditionsOf } from '../dataset/query-text';
import type { Selection } from '../dataset/selection';
import { fieldName } from '../perspective/field-names';

export interface FieldChoice {
  field: string;
  name: string;
  holds: 'text' | 'address' | 'number' | 'amount' | 'time' | 'duration';
}

const FIRST = ['type', 'address', 'time'];
const HOLDS: [RegExp, FieldChoice['holds']][] = [
  [/^(time|case\.(start|end|within|during))$/, 'time'],
  [/^case\.duration$/, 'duration'],
  [/^(case\.events|block|(tx|log|event)Index)$/, 'number'],
  [/^(address|tx\.from|tx\.to|(topic|key)[1-9]\d*)$/, 'address'],
];

/** The values that the conditions require of `field`. */
export function requiredValues(conditions: Filter[], field: string): string[] {
  return conditions.flatMap((condition) => {
    if (condition.op === 'or') return requiredValues(condition.operands, field);
    return condition.op === 'equals' && condition.field === field ? condition.value : [];
  });
}

/** The fields worth offering, the likeliest first. Arguments are those of the event types that the filter names. */
export function useFields({ dataset, query }: Selection): FieldChoice[] {
  const allTypes = useEventTypes(dataset);
  const named = requiredValues(conditionsOf(query, dataset.fields), 'type');
  const types = allTypes.filter(
    ({ type, label }) => !named.length || named.includes(type) || named.includes(label),
  );

  const own = new Map<string, FieldChoice['holds']>();
  for (const { name, type, isTokenAmount } of types.flatMap(({ layouts }) =>
    layouts.flatMap(({ args }) => args),
  )) {
    const holds = type.startsWith('address') ? 'address' : /^u?int/.test(type) ? 'number' : 'text';
    if (isTokenAmount || !own.has(`arg.${name}`)) own.set(`arg.${name}`, isTokenAmount ? 'amount' : holds);
  }
  for (const { field, type } of dataset.attributes) own.set(field, type === 'boolean' ? 'text' : type);

  if (dataset.kind === 'starknet')
    for (const field of dataset.fields) if (field.startsWith('arg.')) own.set(field, 'address');

  // An attribute is offered once, under the name that it needs. Few events have a key beyond the sixth.
  const builtIn = dataset.fields.filter((field) => !/^(attr\.|arg\.|activity$|key([6-9]|\d\d)$)/.test(field));
  return [...new Set([...FIRST.filter((field) => !own.has(field)), ...own.keys(), ...builtIn])]
    .filter((field) => dataset.fields.includes(field))
    .map((field) => ({
      field,
      name: fieldName(dataset, field),
      holds: own.get(field) ?? HOLDS.find(([names]) => names.test(field))?.[1] ?? 'text',
    }));
}

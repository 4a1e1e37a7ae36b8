import { useQuery } from '@tanstack/react-query';
import type { ValueCount } from '../../shared/charts';
import { call } from '../api/client';
import { useReply } from '../api/use-reply';
import { withTermFor } from '../dataset/query-text';
import type { Selection } from '../dataset/selection';
import { plural, shortHex, sum } from '../format';
import { formatDay } from '../time';
import type { Suggestion } from '../ui/Completing';
import { useAddressLabels } from '../values/DatasetScope';
import { matching } from './completion';
import type { FieldChoice } from './use-fields';

export const MAX_SUGGESTIONS = 10;

/** The start of a value is looked up in the index. Any other part of one is sought only among so many. */
const FREQUENT_VALUES = 200;

/** The values that most of the selected events have. The filter's own terms on the field would hide the alternatives. */
function useFrequentValues({ dataset, query }: Selection, field: string, enabled: boolean): ValueCount[] {
  const isCounted = field === 'type' || (dataset.keepsEvents && dataset.caseFields.slice(1).includes(field));
  const params = { query: withTermFor(query, field, '', dataset.fields), field, limit: FREQUENT_VALUES };
  const { data } = useReply('topValues', dataset, params, enabled && isCounted);
  return enabled && data?.field === field ? data.values : [];
}

function useListedValues({ dataset }: Selection, field: string, prefix: string, enabled: boolean): string[] {
  const isListed = enabled && prefix !== '' && dataset.keepsEvents && dataset.listedFields.includes(field);
  const params = { dataset: dataset.name, field, prefix, limit: MAX_SUGGESTIONS };
  const { data } = useQuery({
    queryKey: ['values', params],
    queryFn: async ({ signal }) => (await call('values', params, signal)).values,
    // The last list stays while the next is fetched, as far as it still fits.
    placeholderData: (last, query) =>
      (query?.queryKey[1] as typeof params | undefined)?.field === field
        ? last?.filter((value) => value.startsWith(prefix))
        : undefined,
    staleTime: 0,
    enabled: isListed,
  });
  return (isListed && data) || [];
}

/** Values of a field that go with what has been typed of one. */
export function useValues(
  selection: Selection,
  choice: FieldChoice | undefined,
  prefix: string,
): Suggestion[] {
  const { dataset } = selection;
  const labels = useAddressLabels();
  const { field = '', holds } = choice ?? {};
  const isEventName = dataset.kind !== 'log' && field === 'type';
  const frequent = useFrequentValues(selection, field, holds === 'text' || holds === 'address');
  const listed = useListedValues(
    selection,
    field,
    prefix,
    holds !== 'address' || /^(0x)?[\da-f]+$/i.test(prefix),
  );

  // Types that share a name are one choice.
  const known: Suggestion[] = [
    ...Map.groupBy(frequent, ({ value, label }) => (isEventName ? label : value)),
  ].map(([value, same]) => ({
    value,
    title: labels.get(value)?.name ?? same[0].label,
    hint: plural(
      sum(same, ({ count }) => count),
      'event',
    ),
  }));
  if (holds === 'address')
    for (const { address, name } of labels.values())
      known.push({ value: address, title: name, hint: shortHex(address) });
  if (holds === 'time' && dataset.lastTime) {
    const day = formatDay(dataset.lastTime, dataset.zone);
    const spans = { day, month: day.slice(0, 7), year: day.slice(0, 4) };
    for (const [span, value] of Object.entries(spans))
      known.push({ value, title: value, hint: `the latest ${span}` });
  }

  const offered = [
    ...matching(known, prefix, ({ title }) => title),
    ...listed.map((value) => ({ value, title: value, hint: labels.get(value)?.name })),
  ];
  return [...Map.groupBy(offered, ({ value }) => value).values()]
    .map(([first]) => first)
    .slice(0, MAX_SUGGESTIONS);
}

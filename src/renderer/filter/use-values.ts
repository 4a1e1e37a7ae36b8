import { useQuery } from '@tanstack/react-query';
import { useEventTypes } from '../annotations/use-event-types';
import { call } from '../api/client';
import { plural, shortHex } from '../format';
import { formatDay } from '../time';
import type { Suggestion } from '../ui/Completing';
import { useAddressLabels, useDataset } from '../values/DatasetScope';
import { matching } from './completion';
import type { FieldChoice } from './use-fields';

export const MAX_SUGGESTIONS = 10;

/** Values of a field that go with what has been typed of one. */
export function useValues(choice: FieldChoice | undefined, prefix: string): Suggestion[] {
  const dataset = useDataset();
  const labels = useAddressLabels();
  const types = useEventTypes(dataset);
  const field = choice?.field ?? '';
  const isEventName = field === 'type' && dataset.kind === 'evm';
  const isListed =
    dataset.keepsEvents &&
    dataset.listedFields.includes(field) &&
    !isEventName &&
    // Addresses in the order of their digits help nobody until some digits are typed.
    (choice?.holds !== 'address' || /^(0x)?[\da-f]+$/i.test(prefix));
  const params = { dataset: dataset.name, field, prefix, limit: MAX_SUGGESTIONS };
  const stored = useQuery({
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

  const known: Suggestion[] = [];
  if (isEventName) {
    for (const [label, same] of Map.groupBy(types, (type) => type.label)) {
      const events = same.reduce((total, type) => total + type.events, 0);
      known.push({ value: label, title: label, hint: plural(events, 'event') });
    }
  } else if (choice?.holds === 'address') {
    for (const { address, name } of labels.values())
      known.push({ value: address, title: name, hint: shortHex(address) });
  } else if (choice?.holds === 'time' && dataset.lastTime) {
    const day = formatDay(dataset.lastTime, dataset.zone);
    const spans = { day, month: day.slice(0, 7), year: day.slice(0, 4) };
    for (const [span, value] of Object.entries(spans))
      known.push({ value, title: value, hint: `the latest ${span}` });
  }

  const offered = matching(known, prefix, ({ title }) => title);
  for (const value of (isListed && stored.data) || [])
    if (!offered.some((one) => one.value === value))
      offered.push({ value, title: value, hint: labels.get(value)?.name });
  return offered.slice(0, MAX_SUGGESTIONS);
}

import type { AddressLabel } from '../../shared/annotations';
import type { DatasetSummary } from '../../shared/replies';
import { useReply } from '../api/use-reply';

/** By address, as events spell it. */
export type Labels = ReadonlyMap<string, AddressLabel>;

const NO_LABELS: Labels = new Map();
// Every cell of a table asks, and they share one map.
const maps = new WeakMap<AddressLabel[], Labels>();

/** Empty while they load, and in a log. */
export function useLabels(dataset: DatasetSummary): Labels {
  const { data, isPlaceholderData } = useReply('labels', dataset, {}, dataset.kind !== 'log');
  // A placeholder is another dataset's answer.
  if (!data || isPlaceholderData) return NO_LABELS;
  const labels = maps.get(data.labels) ?? new Map(data.labels.map((label) => [label.address, label]));
  maps.set(data.labels, labels);
  return labels;
}

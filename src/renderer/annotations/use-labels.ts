import { useQuery } from '@tanstack/react-query';
import type { AddressLabel } from '../../shared/annotations';
import type { DatasetSummary } from '../../shared/replies';
import { annotationQuery } from './annotation-query';

/** By address, as events spell it. */
export type Labels = ReadonlyMap<string, AddressLabel>;

const NO_LABELS: Labels = new Map();
// Every cell of a table asks, and they share one map.
const maps = new WeakMap<AddressLabel[], Labels>();

/** Empty while they load, in a log, and where there is no dataset. */
export function useLabels(dataset: DatasetSummary | undefined): Labels {
  const { data } = useQuery(annotationQuery('labels', dataset));
  if (!data) return NO_LABELS;
  const labels = maps.get(data.labels) ?? new Map(data.labels.map((label) => [label.address, label]));
  maps.set(data.labels, labels);
  return labels;
}

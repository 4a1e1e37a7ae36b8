import { useQuery } from '@tanstack/react-query';
import type { EventType } from '../../shared/annotations';
import type { DatasetSummary } from '../../shared/replies';
import { annotationQuery } from './annotation-query';

const NO_TYPES: EventType[] = [];

/** The types of an EVM dataset with their arguments, most frequent first. Empty while they load. */
export function useEventTypes(dataset: DatasetSummary | undefined): EventType[] {
  return useQuery(annotationQuery('eventTypes', dataset)).data?.types ?? NO_TYPES;
}

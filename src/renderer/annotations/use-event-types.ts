import type { EventType } from '../../shared/annotations';
import type { DatasetSummary } from '../../shared/replies';
import { useReply } from '../api/use-reply';

const NO_TYPES: EventType[] = [];

/** The types of an EVM dataset with their arguments, most frequent first. Empty while they load. */
export function useEventTypes(dataset: DatasetSummary): EventType[] {
  const { data, isPlaceholderData } = useReply('eventTypes', dataset, {}, dataset.kind === 'evm');
  return data && !isPlaceholderData ? data.types : NO_TYPES;
}

import {
  keepPreviousData,
  useInfiniteQuery,
  type InfiniteData,
  type UseInfiniteQueryResult,
} from '@tanstack/react-query';
import type { LogEvent } from '../../shared/log';
import type { Event, Replies } from '../../shared/replies';
import { call } from '../api/client';
import { paramsOf, type Selection } from '../dataset/selection';

const PAGE = 200;

export function useEventPages(
  selection: Selection,
  oldestFirst: boolean,
): UseInfiniteQueryResult<InfiniteData<Replies['events']>> {
  const params = { ...paramsOf(selection), oldestFirst, limit: PAGE };
  return useInfiniteQuery({
    queryKey: ['events', selection.dataset.revision, params],
    queryFn: ({ pageParam, signal }) => call('events', { ...params, cursor: pageParam }, signal),
    initialPageParam: null as string | null,
    getNextPageParam: (page) => page.next,
    placeholderData: keepPreviousData,
  });
}

export function isLogEvent(event: Event): event is LogEvent {
  return 'attributes' in event;
}

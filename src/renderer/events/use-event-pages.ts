import {
  keepPreviousData,
  useInfiniteQuery,
  type InfiniteData,
  type UseInfiniteQueryResult,
} from '@tanstack/react-query';
import { useEffect, useMemo } from 'react';
import { hasCode } from '../../shared/errors';
import type { Event, Replies } from '../../shared/replies';
import { answerKey, ask, untilOutdated, type Hold } from '../api/answers';
import { call } from '../api/client';
import { queryClient } from '../api/query-client';
import { paramsOf, type Selection } from '../dataset/selection';

const PAGE = 200;

type Pages = InfiniteData<Replies['events']>;

export interface EventPages {
  query: UseInfiniteQueryResult<Pages>;
  events: Event[];
  /** Absent while a page is on its way, and after the last. */
  loadMore?: () => void;
  /** Forgets all pages but the first, so that a refresh is one request. */
  dropLaterPages: () => void;
}

export function useEventPages(selection: Selection, oldestFirst: boolean, hold?: Hold): EventPages {
  const params = { ...paramsOf(selection), oldestFirst, limit: PAGE, explain: true };
  const queryKey = answerKey(selection.dataset, 'pages', params);
  const query = useInfiniteQuery({
    queryKey,
    queryFn: ({ pageParam: cursor, signal }) =>
      ask({ queryKey }, (job) => call('events', { ...params, cursor, job }, signal), cursor !== null),
    initialPageParam: null as string | null,
    getNextPageParam: (page) => page.next,
    staleTime: untilOutdated,
    placeholderData: keepPreviousData,
    meta: { hold },
  });
  const { data, error, isFetching, hasNextPage, fetchNextPage, refetch } = query;

  // A fork has dropped the event that a cursor stands at. Loaded again from the start, the pages get new cursors.
  const lostPlace = hasCode(error, 'BAD_CURSOR');
  useEffect(() => {
    if (lostPlace && !isFetching) void refetch();
  }, [lostPlace, isFetching, refetch]);

  return {
    query: lostPlace ? ({ ...query, error: null } as typeof query) : query,
    events: useMemo(() => data?.pages.flatMap((page) => page.events) ?? [], [data]),
    loadMore: hasNextPage && !isFetching && !error ? () => void fetchNextPage() : undefined,
    dropLaterPages() {
      if (!data || data.pages.length === 1) return;
      queryClient.setQueryData<Pages>(
        queryKey,
        (loaded) => loaded && { pages: loaded.pages.slice(0, 1), pageParams: loaded.pageParams.slice(0, 1) },
      );
    },
  };
}

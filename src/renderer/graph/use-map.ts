import { keepPreviousData, useQuery, type UseQueryResult } from '@tanstack/react-query';
import type { Replies } from '../../shared/replies';
import type { Params } from '../../shared/requests';
import { answerKey, ask, untilOutdated } from '../api/answers';
import { call } from '../api/client';
import { paramsOf, type Selection } from '../dataset/selection';

/** A longer list would make a large request, and in so dense a map nobody sees a line come or go. */
const MOST_KEPT = 1000;

/** `question` differs between two replies if the user has asked for something else, and not if only data has come. */
export type MapReply = Replies['map'] & { question: string };

/** As `useSelected`, and a refresh asks for what is on show already. */
export function useMap(
  selection: Selection,
  own: Omit<Params<'map'>, keyof Params<'count'>>,
): UseQueryResult<MapReply> {
  const params = { ...paramsOf(selection), ...own, explain: true };
  return useQuery({
    queryKey: answerKey(selection.dataset, 'map', params),
    queryFn: (context) =>
      ask(context, async (job): Promise<MapReply> => {
        const links = context.client.getQueryData<MapReply>(context.queryKey)?.links;
        const keep =
          links && links.length <= MOST_KEPT
            ? links.map(({ from, to }): [string | null, string | null] => [from, to])
            : undefined;
        const reply = await call('map', { ...params, keep, job }, context.signal);
        return { ...reply, question: JSON.stringify(params) };
      }),
    staleTime: untilOutdated,
    placeholderData: keepPreviousData,
  });
}

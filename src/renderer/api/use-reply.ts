import { keepPreviousData, useQuery, type UseQueryResult } from '@tanstack/react-query';
import type { DatasetSummary, Replies } from '../../shared/replies';
import type { Method, Params } from '../../shared/requests';
import { paramsOf, type Selection } from '../dataset/selection';
import { answerKey, ask, untilOutdated, type Hold } from './answers';
import { call } from './client';

type MethodTaking<Name> = { [M in Method]: Name extends keyof Params<M> ? M : never }[Method];
type SelectionMethod = MethodTaking<'explain'>;
type OwnParams<M extends SelectionMethod> = Omit<Params<M>, keyof Params<'count'>>;

/** Asks again when the dataset changes, and keeps the last answer until the next one is there. */
export function useReply<M extends MethodTaking<'dataset'>>(
  method: M,
  dataset: DatasetSummary,
  params: Omit<Params<M>, 'dataset'>,
  enabled = true,
  hold?: Hold,
): UseQueryResult<Replies[M]> {
  return useQuery<Replies[M]>({
    queryKey: answerKey(dataset, method, params),
    queryFn: (context) =>
      ask(context, (job) => {
        const watched = 'explain' in params ? { job } : {};
        return call(method, { dataset: dataset.name, ...params, ...watched } as Params<M>, context.signal);
      }),
    staleTime: untilOutdated,
    placeholderData: keepPreviousData as never,
    enabled,
    meta: { hold },
  });
}

/** A reply about the selected events, under their perspective. The status line shows its progress and cost. */
export function useSelected<M extends SelectionMethod>(
  method: M,
  selection: Selection,
  own?: OwnParams<M>,
  enabled = true,
  hold?: Hold,
): UseQueryResult<Replies[M]> {
  const params = { ...paramsOf(selection), ...own, explain: true } as unknown as Params<M>;
  return useReply(method, selection.dataset, params as never, enabled, hold);
}

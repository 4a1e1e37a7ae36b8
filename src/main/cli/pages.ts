import type { Command } from 'commander';
import type { Replies } from '../../shared/replies';
import type { Params } from '../../shared/requests';
import { call, type Service } from '../api/service';
import { tell } from './output';
import { settingsOf } from './session';

// A command's limit may be more than one request allows.

/** Loaded only when needed, since it brings the validator with it. */
const pageSize = async (wanted: number): Promise<number> =>
  Math.min(wanted, (await import('../../shared/params')).MAX_PAGE);

export async function fetchEvents(service: Service, params: Params<'events'>): Promise<Replies['events']> {
  const { limit } = params;
  if (limit === undefined) return call(service, 'events', params);
  const reply = await call(service, 'events', { ...params, limit: await pageSize(limit) });
  while (reply.next !== null && reply.events.length < limit) {
    const rest = await pageSize(limit - reply.events.length);
    const page = await call(service, 'events', { ...params, limit: rest, cursor: reply.next });
    reply.events.push(...page.events);
    reply.next = page.next;
  }
  return reply;
}

/** For a list that is paged by offset. `append` adds a later page to the first. */
export async function fetchList<M extends 'variants' | 'cases'>(
  service: Service,
  method: M,
  params: Params<M>,
  append: (first: Replies[M], later: Replies[M]) => void,
): Promise<Replies[M]> {
  const { offset = 0, limit } = params;
  if (limit === undefined) return call(service, method, params);
  const size = await pageSize(limit);
  const reply = await call(service, method, { ...params, limit: size });
  for (let done = size; done < Math.min(limit, reply.total - offset); done += size) {
    const page = { offset: offset + done, limit: Math.min(size, limit - done) };
    append(reply, await call(service, method, { ...params, ...page }));
  }
  return reply;
}

export function offerMore(command: Command, shown: number, total: number): void {
  if (shown < total && !settingsOf(command).json) tell(`More: --offset ${shown}`);
}

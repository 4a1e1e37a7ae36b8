import type { Replies } from '../../../shared/replies';
import type { Method, Request } from '../../../shared/requests';

export type Handlers = {
  [M in Method]: (request: Request<M>, signal: AbortSignal) => Replies[M] | Promise<Replies[M]>;
};

export type HandlersOf<Requests> = Pick<Handlers, keyof Requests & Method>;

import { unwrap, type Outcome } from '../../shared/errors';
import type { Replies } from '../../shared/replies';
import type { Method, Params } from '../../shared/requests';

/** The handler table as a door sees it, whether it runs here, on a thread or in another process. */
export interface Service {
  /** Checks `method` and `params` itself, and never rejects. */
  request(method: string, params: unknown, signal?: AbortSignal): Promise<Outcome<unknown>>;
  /** Resolves once background indexing has nothing left to do. At once if another process holds the store. */
  idle(): Promise<void>;
  /** Cancels what is running and lets go of the store. */
  close(): Promise<void>;
}

export async function call<M extends Method>(
  service: Service,
  method: M,
  params: Params<M>,
  signal?: AbortSignal,
): Promise<Replies[M]> {
  return unwrap(await service.request(method, params, signal)) as Replies[M];
}

import type { Outcome } from '../../shared/errors';
import type { Service } from './service';

export type Requester = Pick<Service, 'request'>;

/** One client's unanswered requests, by the ids that it gave them. */
export class RunningRequests {
  private readonly controllers = new Map<number, AbortController>();

  constructor(private readonly service: Requester) {}

  async run(id: number, method: string, params: unknown): Promise<Outcome<unknown>> {
    const controller = new AbortController();
    this.controllers.set(id, controller);
    const outcome = await this.service.request(method, params, controller.signal);
    // A reloaded page counts its ids from the start again.
    if (this.controllers.get(id) === controller) this.controllers.delete(id);
    return outcome;
  }

  abort(id: number): void {
    this.controllers.get(id)?.abort();
  }

  abortAll(): void {
    for (const controller of this.controllers.values()) controller.abort();
  }
}

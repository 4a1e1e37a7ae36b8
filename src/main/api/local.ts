import * as v from 'valibot';
import { toOutcome, WakelineError, type Outcome } from '../../shared/errors';
import { requests, type Method, type Request } from '../../shared/requests';
import { settingsFor } from '../engine/store/settings';
import { requireFormat } from '../engine/store/store-format';
import { openHost, type Host } from '../host/host';
import { SettingsFile, tuneCollector } from '../host/settings';
import { createHandlers } from './handlers';
import type { Handlers } from './handlers/types';
import type { Service } from './service';

const isMethod = (name: string): name is Method => Object.hasOwn(requests, name);

function check<M extends Method>(method: M, params: unknown): Request<M> {
  const checked = v.safeParse(requests[method], params, { abortEarly: true });
  if (checked.success) return checked.output;
  const [issue] = checked.issues;
  const name = v.getDotPath(issue);
  let cause = name ? `"${name}" is wrong: ${issue.message}` : 'the parameters are not a JSON object';
  if (name && issue.type === 'strict_object')
    cause = `"${name}" is ${issue.expected === 'never' ? 'unknown' : 'missing'}`;
  throw new WakelineError('BAD_REQUEST', `In "${method}", ${cause}.`);
}

/** The handler table on this thread. */
export class LocalService implements Service {
  private readonly handlers: Handlers;
  private readonly running = new Map<Promise<unknown>, AbortController>();
  private closing: Promise<void> | undefined;

  constructor(private readonly host: Host) {
    this.handlers = createHandlers(host);
  }

  async request(method: string, params: unknown, signal?: AbortSignal): Promise<Outcome<unknown>> {
    const canceller = new AbortController();
    const cancel = (): void => canceller.abort();
    if (signal?.aborted || this.closing) cancel();
    signal?.addEventListener('abort', cancel);
    const outcome = toOutcome(() => {
      if (!isMethod(method)) throw new WakelineError('NOT_FOUND', `There is no method "${method}".`);
      canceller.signal.throwIfAborted();
      return this.handle(method, params ?? {}, canceller.signal);
    });
    this.running.set(outcome, canceller);
    await outcome;
    this.running.delete(outcome);
    signal?.removeEventListener('abort', cancel);
    return outcome;
  }

  idle(): Promise<void> {
    return this.host.engine.idle();
  }

  stepEnded(): Promise<void> {
    return this.host.engine.scheduler.stepEnded();
  }

  close(): Promise<void> {
    for (const canceller of this.running.values()) canceller.abort();
    return (this.closing ??= Promise.all(this.running.keys()).then(() => this.host.close()));
  }

  private handle<M extends Method>(method: M, params: unknown, signal: AbortSignal): unknown {
    const request = check(method, params);
    const run = (given: AbortSignal): unknown => this.handlers[method](request, given);
    // An export makes a job of itself.
    const isQuery = 'query' in request && 'dataset' in request && method !== 'export';
    return isQuery ? this.host.jobs.query(request as Request<'count'>, signal, run) : run(signal);
  }
}

export async function openLocalService(directory: string): Promise<LocalService> {
  // Before the settings are read, which a later version may have added to.
  requireFormat(directory);
  const chosen = new SettingsFile(directory).inForce;
  tuneCollector(chosen);
  return new LocalService(await openHost(directory, { settings: settingsFor(chosen) }));
}

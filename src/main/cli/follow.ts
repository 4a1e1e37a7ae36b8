import { resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Command } from 'commander';
import { WakelineError } from '../../shared/errors';
import type { Replies } from '../../shared/replies';
import type { Params } from '../../shared/requests';
import { parseHeaders } from '../../shared/source-headers';
import type { SourceQuestion, SourceStatus } from '../../shared/sources';
import { call, type Service } from '../api/service';
import { FollowDisplay } from './follow-display';
import { watchForInterrupt } from './interrupt';
import { tell } from './output';
import { choose, hasTerminal } from './questions';
import { print, settingsOf, withService } from './session';
import { sourcesView } from './source-views';

const POLL_MS = 100;
/** What indexing is left after this goes on when the store is next open. */
const INDEXING_PATIENCE_MS = 10_000;

export type FollowOptions = Omit<Params<'follow'>, 'dataset' | 'source' | 'addresses' | 'headers'> & {
  address?: string[];
  header?: string[];
  answer?: string;
};

/** Paths are made absolute, since the store's holder may have another working directory. */
function toParams(dataset: string, source: string, options: FollowOptions): Params<'follow'> {
  const { address, header, answer: _, tlsCa, tlsCert, tlsKey, ...rest } = options;
  const { WAKELINE_HEADERS: headerLines, WAKELINE_PASSWORD: password } = process.env;
  return {
    ...rest,
    dataset,
    source: source === 'random' || /^\w{2,}:\//.test(source) ? source : resolve(source),
    addresses: address,
    headers: parseHeaders(header?.join('\n') ?? (/^https?:/i.test(source) ? headerLines : undefined)),
    password: rest.password ?? (/^kafkas?:/i.test(source) ? password : undefined),
    tlsCa: tlsCa && resolve(tlsCa),
    tlsCert: tlsCert && resolve(tlsCert),
    tlsKey: tlsKey && resolve(tlsKey),
  };
}

async function askUser({ text, choices }: SourceQuestion, mayAsk: boolean): Promise<string> {
  if (!mayAsk || !hasTerminal()) {
    const listed = choices.map((choice) => JSON.stringify(choice)).join(', ');
    throw new WakelineError('SOURCE', `${text} Choose with --answer: ${listed}.`, choices);
  }
  tell(text);
  const choice = await choose(choices, watchForInterrupt().signal);
  if (choice === undefined) throw new WakelineError('CANCELLED', 'Cancelled.');
  return choice;
}

async function poll(service: Service, { id, dataset }: SourceStatus): Promise<SourceStatus> {
  const list = (): Promise<Replies['sources']> => call(service, 'sources', { dataset });
  // If the store's holder vanished during the first call, the second finds or becomes its successor.
  const { sources } = await list().catch(list);
  const status = sources.find((each) => each.id === id);
  if (!status) throw new WakelineError('NOT_FOUND', 'The source was removed.');
  return status;
}

/** Returns once the source has finished or the user interrupts. */
async function watch(
  service: Service,
  added: SourceStatus,
  answer: (question: SourceQuestion) => Promise<string>,
): Promise<void> {
  const { signal } = watchForInterrupt();
  const display = new FollowDisplay(added);
  const { id } = added;
  try {
    while (!signal.aborted) {
      const status = await poll(service, added);
      if (status.state === 'failed' && status.lastError)
        throw new WakelineError(status.lastError.code, status.lastError.message);
      display.show(status);
      if (status.state === 'finished') return;
      // The store has a new holder.
      if (status.state === 'stopped') await call(service, 'resumeSource', { id });
      if (status.question) {
        display.clear();
        await call(service, 'answerSource', { id, choice: await answer(status.question) });
      }
      await sleep(POLL_MS);
    }
  } finally {
    display.clear();
  }
}

export function follow(
  dataset: string,
  source: string,
  options: FollowOptions,
  command: Command,
): Promise<void> {
  const { happened } = watchForInterrupt();
  const params = toParams(dataset, source, options);
  // A given answer serves once: it must not wipe a dataset again an hour later.
  const given = options.answer === undefined ? [] : [options.answer];
  const answer = async (question: SourceQuestion): Promise<string> =>
    given.pop() ?? askUser(question, !settingsOf(command).json);

  return withService(command, async (service) => {
    const added = await call(service, 'follow', params);
    const leave = (): Promise<SourceStatus> => call(service, 'leaveSource', { id: added.id });
    await watch(service, added, answer).catch(async (error: unknown) => {
      await leave().catch(() => {});
      throw error;
    });
    const last = await leave();
    print(command, last, (status) => sourcesView([status]));
    if (last.state === 'finished')
      await Promise.race([service.idle(), happened, sleep(INDEXING_PATIENCE_MS)]);
    else if (last.state !== 'stopped' && last.state !== 'paused')
      tell(`The source goes on while the store is served. To end it: wakeline sources remove ${last.id}`);
  });
}

import { setTimeout as sleep } from 'node:timers/promises';
import { isDiskFull, toErrorData, WakelineError } from '../../../shared/errors';
import type { SourceProgress, SourceQuestion, SourceStatus } from '../../../shared/sources';
import type { Engine } from '../../engine/engine';
import type { FollowContext, Follower, SourceSettings } from './follower';
import { redactorFor } from './redact';

const FIRST_RETRY_MS = 250;
const LAST_RETRY_MS = 30_000;

export const NO_PROGRESS: SourceProgress = {
  phase: 'connecting',
  firstBlock: null,
  block: null,
  headBlock: null,
  lag: null,
};

/** A follower at work, from its start until it is stopped, finishes or fails. All that it says is redacted here. */
export class Run {
  state: SourceStatus['state'] = 'running';
  readonly progress = { ...NO_PROGRESS };
  lastError: SourceStatus['lastError'] = null;
  question: SourceQuestion | null = null;
  /** Never rejects. */
  readonly ended: Promise<void>;
  private takeAnswer: ((choice: string) => void) | undefined;
  private readonly stopper = new AbortController();
  private readonly redact: (text: string) => string;

  constructor(engine: Engine, settings: SourceSettings, follower: Follower) {
    this.redact = redactorFor(settings);
    this.ended = this.keepTrying(follower, {
      engine,
      settings,
      signal: this.stopper.signal,
      report: (progress) => {
        Object.assign(this.progress, progress);
        if (this.state === 'retrying') this.state = 'running';
      },
      warn: (error) => this.note(error, this.state === 'running' ? 'retrying' : this.state),
      ask: (text, choices) => this.ask(text, choices),
    });
  }

  get isOver(): boolean {
    return ['failed', 'finished', 'stopped'].includes(this.state);
  }

  answer(choice: string): void {
    if (!this.question) throw new WakelineError('BAD_REQUEST', 'The source has no question.');
    const { choices } = this.question;
    if (!choices.includes(choice))
      throw new WakelineError('BAD_REQUEST', `The answer is one of: ${choices.join(', ')}.`, choices);
    this.question = null;
    this.state = 'running';
    this.takeAnswer?.(choice);
  }

  stop(): Promise<void> {
    this.stopper.abort();
    return this.ended;
  }

  private async keepTrying(follower: Follower, context: FollowContext): Promise<void> {
    const { signal } = context;
    for (let pause = FIRST_RETRY_MS; !signal.aborted; pause = Math.min(pause * 2, LAST_RETRY_MS)) {
      const began = Date.now();
      try {
        await follower(context);
        if (!signal.aborted) return void (this.state = 'finished');
      } catch (error) {
        this.question = null;
        if (signal.aborted) break;
        // A full disk is tried again, also where a worker met it.
        if (error instanceof WakelineError && !isDiskFull(error)) return this.note(error, 'failed');
        this.note(error, 'retrying');
        if (Date.now() - began > LAST_RETRY_MS) pause = FIRST_RETRY_MS;
        await sleep(pause * (0.5 + Math.random() / 2), undefined, { signal }).catch(() => {});
      }
    }
    this.state = 'stopped';
  }

  private note(error: unknown, state: Run['state']): void {
    const { code, message } = toErrorData(error);
    const time = new Date().toISOString();
    this.lastError = { code: code === 'INTERNAL' ? 'SOURCE' : code, message: this.redact(message), time };
    this.state = state;
  }

  private ask<Choice extends string>(text: string, choices: Choice[]): Promise<Choice> {
    const { signal } = this.stopper;
    return new Promise((resolve, reject) => {
      signal.throwIfAborted();
      const cancel = (): void => reject(new WakelineError('CANCELLED', 'Cancelled.'));
      signal.addEventListener('abort', cancel);
      this.question = { text: this.redact(text), choices };
      this.state = 'asking';
      this.takeAnswer = (choice) => {
        signal.removeEventListener('abort', cancel);
        resolve(choice as Choice);
      };
    });
  }
}

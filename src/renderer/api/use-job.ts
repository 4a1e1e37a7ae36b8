import { useMutation, useQuery, type UseMutationResult } from '@tanstack/react-query';
import type { Job } from '../../shared/replies';
import { call } from './client';

const POLL_MS = 200;

interface Run<Input> {
  input: Input;
  job: string;
  cancellation: AbortController;
}

export interface JobControl<Input, Result> {
  start: (input: Input) => void;
  cancel: () => void;
  /** Absent until the engine has begun. */
  job?: Job;
  outcome: UseMutationResult<Result, Error, Run<Input>>;
}

/** Long work with progress and cancel. `work` passes `job` on to the engine. */
export function useJob<Input, Result>(
  work: (input: Input, job: string, signal: AbortSignal) => Promise<Result>,
): JobControl<Input, Result> {
  const outcome = useMutation({
    mutationFn: ({ input, job, cancellation }: Run<Input>) => work(input, job, cancellation.signal),
  });
  const running = outcome.isPending ? outcome.variables : undefined;
  const { data: job } = useQuery({
    queryKey: ['job', running?.job],
    queryFn: async () => {
      // Sent with every poll, since a cancel may overtake the work that it names.
      if (running?.cancellation.signal.aborted) await call('cancel', { job: running.job });
      return (await call('jobs', {})).jobs.find(({ job: id }) => id === running?.job) ?? null;
    },
    enabled: running !== undefined,
    refetchInterval: POLL_MS,
    refetchIntervalInBackground: true,
  });

  return {
    start: (input) =>
      outcome.mutate({ input, job: crypto.randomUUID(), cancellation: new AbortController() }),
    cancel: () => running?.cancellation.abort(),
    job: job ?? undefined,
    outcome,
  };
}

import { useMutation, useQuery, type UseMutationResult } from '@tanstack/react-query';
import { useState } from 'react';
import type { ImportReport } from '../../shared/replies';
import type { Params } from '../../shared/requests';
import { call, upload } from '../api/client';
import { refreshDatasets } from '../api/datasets';
import type { Source } from './sources';

const POLL_MS = 200;
const PHASES = { reading: 'Reading the files', merging: 'Merging into the dataset' };

export type ImportOptions = Omit<Params<'import'>, 'paths' | 'job'>;

export interface Progress {
  phase: string;
  fraction?: number;
}

interface Run {
  sources: Source[];
  options: ImportOptions;
  job: string;
  cancellation: AbortController;
}

export interface ImportJob {
  start: (sources: Source[], options: ImportOptions) => void;
  cancel: () => void;
  progress: Progress;
  outcome: UseMutationResult<ImportReport, Error, Run>;
}

export function useImportJob(): ImportJob {
  const [uploading, setUploading] = useState<Progress>();

  async function run({ sources, options, job, cancellation: { signal } }: Run): Promise<ImportReport> {
    const paths: Params<'import'>['paths'] = [];
    for (const source of sources) {
      if ('path' in source) {
        paths.push(source.path);
      } else {
        const fraction = sources.length > 1 ? paths.length / sources.length : undefined;
        setUploading({ phase: `Copying ${source.name}`, fraction });
        paths.push({ path: await upload(source.file, signal), name: source.name, inFolder: source.inFolder });
      }
    }
    setUploading(undefined);
    signal.throwIfAborted();
    // Not aborted on cancel: only its reply tells whether the import was already committed.
    return call('import', { ...options, paths, job });
  }

  const outcome = useMutation({ mutationFn: run, onSuccess: refreshDatasets });
  const running = outcome.isPending ? outcome.variables : undefined;
  const { data: job } = useQuery({
    queryKey: ['job', running?.job],
    queryFn: async () => {
      // Sent with every poll, since a cancel may overtake the import that it names.
      if (running?.cancellation.signal.aborted) await call('cancel', { job: running.job });
      return (await call('jobs', {})).jobs.find(({ job: id }) => id === running?.job) ?? null;
    },
    enabled: running !== undefined,
    refetchInterval: POLL_MS,
    refetchIntervalInBackground: true,
  });

  return {
    start: (sources, options) =>
      outcome.mutate({ sources, options, job: crypto.randomUUID(), cancellation: new AbortController() }),
    cancel: () => running?.cancellation.abort(),
    progress: job
      ? { phase: PHASES[job.phase], fraction: job.progress }
      : (uploading ?? { phase: 'Working' }),
    outcome,
  };
}

import { toErrorData } from '../../shared/errors';
import { isQuestion } from '../../shared/questions';
import type { ImportReport } from '../../shared/replies';
import type { Params } from '../../shared/requests';
import { call } from '../api/client';
import { refreshDatasets } from '../api/datasets';
import { useJob, type JobControl } from '../api/use-job';
import type { Source } from './sources';
import { forgetUploads, pathsOf } from './uploads';

export type ImportOptions = Omit<Params<'import'>, 'paths' | 'job'>;

interface Order {
  sources: Source[];
  options: ImportOptions;
}

export function useImportJob(): JobControl<Order, ImportReport> {
  return useJob(async ({ sources, options }, job, signal) => {
    const paths = await pathsOf(sources, signal);
    // Not aborted on cancel: only its reply tells whether the import was already committed.
    const report = await call('import', { ...options, paths, job }).catch((error: unknown) => {
      if (!isQuestion(toErrorData(error).code)) forgetUploads();
      throw error;
    });
    forgetUploads();
    await refreshDatasets();
    return report;
  });
}

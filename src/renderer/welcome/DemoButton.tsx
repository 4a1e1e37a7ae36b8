import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { call } from '../api/client';
import { refreshDatasets, useDatasets } from '../api/datasets';
import { freeName } from '../import/dataset-name';
import { datasetUrl, go } from '../routes';
import { Notice } from '../ui/Notice';
import { rememberHashToTry } from './HashToTry';

export function DemoButton(): ReactNode {
  const datasets = useDatasets().data ?? [];
  const demo = useMutation({
    mutationFn: () => call('demo', { dataset: freeName('demo', datasets) }),
    onSuccess: async ({ dataset, hash }) => {
      rememberHashToTry(dataset, hash);
      await refreshDatasets();
      go(datasetUrl(dataset));
    },
  });
  return (
    <>
      {demo.error && <Notice tone="error">{demo.error.message}</Notice>}
      <button className="button" disabled={demo.isPending} onClick={() => demo.mutate()}>
        {demo.isPending && <span className="spinner" />}
        {demo.isPending ? 'Generating…' : 'Generate a demo chain'}
      </button>
    </>
  );
}

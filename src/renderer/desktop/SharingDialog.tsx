import { queryOptions, useMutation } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { unwrap } from '../../shared/errors';
import type { DatasetSummary, KindName } from '../../shared/replies';
import { desktop } from '../api/client';
import { useDatasets } from '../api/datasets';
import { queryClient } from '../api/query-client';
import { Checkbox } from '../ui/Checkbox';
import { Dialog } from '../ui/Dialog';
import { Notice } from '../ui/Notice';
import { Select } from '../ui/Select';
import { CopyButton } from '../values/CopyButton';
import './sharing.css';

/** In a browser the page itself came through the HTTP door. */
export const sharedUrlQuery = queryOptions({
  queryKey: ['shared url'],
  queryFn: () => desktop?.sharedUrl() ?? new URL('.', location.href).href.slice(0, -1),
});

/** What a dataset serves below its own URL. */
const ROUTES: Record<KindName, [what: string, path: string][]> = {
  evm: [
    ['JSON-RPC URL', 'rpc'],
    ['Stream URL', 'stream'],
  ],
  starknet: [['JSON-RPC URL', 'rpc']],
  log: [['URL for posting events', 'events']],
};

function SharedUrl({ what, url }: { what: string; url: string }): ReactNode {
  return (
    <div className="shared-url">
      <strong>{what}</strong>
      <code>{url}</code>
      <CopyButton text={url} what={what} />
    </div>
  );
}

function DatasetUrls({ url, current }: { url: string; current: DatasetSummary | undefined }): ReactNode {
  const { data: datasets = [] } = useDatasets();
  const [name, setName] = useState(current?.name);
  const dataset = datasets.find((each) => each.name === name) ?? datasets.at(0);
  if (!dataset) return null;
  return (
    <>
      <Select
        label="Dataset"
        value={dataset.name}
        options={datasets.map((each) => each.name)}
        onChange={setName}
      />
      {ROUTES[dataset.kind].map(([what, path]) => (
        <SharedUrl key={path} what={what} url={`${url}/datasets/${dataset.name}/${path}`} />
      ))}
    </>
  );
}

interface Props {
  url: string | null;
  current: DatasetSummary | undefined;
  onClose: () => void;
}

export function SharingDialog({ url, current, onClose }: Props): ReactNode {
  const sharing = useMutation({
    mutationFn: async (isOn: boolean) => unwrap(await desktop!.share(isOn)),
    onSuccess: (shared) => queryClient.setQueryData(sharedUrlQuery.queryKey, shared),
  });
  return (
    <Dialog title="Sharing" onClose={onClose}>
      {desktop && (
        <Checkbox checked={sharing.isPending ? sharing.variables : url !== null} onChange={sharing.mutate}>
          Share this store with programs on this computer, until Wakeline quits
        </Checkbox>
      )}
      {sharing.error && <Notice tone="error">{sharing.error.message}</Notice>}
      <p className="muted">
        {url
          ? 'These URLs work only on this computer. They hold the store’s secret: whoever has one can read, change and delete every dataset.'
          : 'No port is open. The command line works without one.'}
      </p>
      {url && <SharedUrl what="Base URL" url={url} />}
      {url && <DatasetUrls url={url} current={current} />}
      <footer>
        <button className="button" onClick={onClose}>
          Close
        </button>
      </footer>
    </Dialog>
  );
}

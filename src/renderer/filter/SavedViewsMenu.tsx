import { useMutation, useQuery } from '@tanstack/react-query';
import { Bookmark, Trash2 } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { SavedView } from '../../shared/saved-views';
import { call } from '../api/client';
import { queryClient } from '../api/query-client';
import { datasetUrl } from '../routes';
import { IconButton } from '../ui/IconButton';
import { Input } from '../ui/Input';
import { Menu } from '../ui/Menu';
import { Notice } from '../ui/Notice';

export function SavedViewsMenu({ dataset }: { dataset: string }): ReactNode {
  return (
    <Menu
      label="Saved views"
      className="saved-views"
      shortcut="s"
      face={
        <>
          <Bookmark /> <span className="when-wide">Saved views</span>
        </>
      }
    >
      {(close) => <SavedViews dataset={dataset} onDone={close} />}
    </Menu>
  );
}

function SavedViews({ dataset, onDone }: { dataset: string; onDone: () => void }): ReactNode {
  const [name, setName] = useState('');
  const queryKey = ['savedViews', dataset];
  const listed = useQuery({ queryKey, queryFn: () => call('savedViews', { dataset }), staleTime: 0 });
  const changing = useMutation({
    mutationFn: (change: () => Promise<{ views: SavedView[] }>) => change(),
    onSuccess: (reply) => queryClient.setQueryData(queryKey, reply),
  });
  const views = listed.data?.views;
  const error = changing.error ?? listed.error;
  const base = datasetUrl(dataset);
  const route = location.hash.slice(base.length);

  return (
    <>
      <form
        className="row"
        onSubmit={(event) => {
          event.preventDefault();
          changing.mutate(() => call('saveView', { dataset, name, route }), { onSuccess: () => setName('') });
        }}
      >
        <Input
          label="Save this view as"
          required
          pattern=".*\S.*"
          maxLength={100}
          value={name}
          onChange={setName}
        />
        <button className="button primary">
          {views?.some((view) => view.name === name.trim()) ? 'Replace' : 'Save'}
        </button>
      </form>
      {error && <Notice tone="error">{error.message}</Notice>}
      {views?.length === 0 && (
        <small>A view keeps the tab, the filter, the perspective and the tab’s settings.</small>
      )}
      <ul>
        {views?.map((view) => (
          <li key={view.name} className="row tight">
            <a
              className="ellipsis"
              href={base + view.route}
              aria-current={view.route === route}
              onClick={onDone}
            >
              {view.name}
            </a>
            <IconButton
              icon={Trash2}
              label={`Remove ${view.name}`}
              onClick={() => changing.mutate(() => call('removeView', { dataset, name: view.name }))}
            />
          </li>
        ))}
      </ul>
    </>
  );
}

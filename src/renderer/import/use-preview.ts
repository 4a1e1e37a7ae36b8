import { useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import type { Replies } from '../../shared/replies';
import type { Params } from '../../shared/requests';
import { call } from '../api/client';
import type { Source } from './sources';
import { pathsOf } from './uploads';

export interface Previewing {
  /** The latest that could be read, so that a wrong choice can be corrected in the same form. */
  preview?: Replies['preview'];
  error: Error | null;
  busy: boolean;
}

export function usePreview(sources: Source[], reading: Omit<Params<'preview'>, 'paths'>): Previewing {
  const { data, error, isFetching } = useQuery({
    queryKey: ['preview', sources.map(({ id }) => id), reading],
    queryFn: async ({ signal }) =>
      call('preview', { ...reading, paths: await pathsOf(sources, signal) }, signal),
    enabled: sources.length > 0,
    refetchOnWindowFocus: false,
  });
  const [latest, setLatest] = useState(data);
  const current = sources.length > 0 ? (data ?? latest) : undefined;
  if (current !== latest) setLatest(current);
  return { preview: current, error, busy: isFetching };
}

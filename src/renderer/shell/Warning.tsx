import { skipToken, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { queryClient } from '../api/query-client';
import { Notice } from '../ui/Notice';

const queryKey = ['warning'];

/** Shows a message above every view until it is dismissed. It is for one whose own view has gone. */
export function warn(message: string): void {
  queryClient.setQueryData(queryKey, message);
}

export function Warning(): ReactNode {
  const { data: message } = useQuery<string>({ queryKey, queryFn: skipToken });
  if (!message) return null;
  return (
    <Notice tone="warning">
      {message}{' '}
      <button className="link" onClick={() => warn('')}>
        Dismiss
      </button>
    </Notice>
  );
}

import { useState } from 'react';

/** Where a page starts. It goes back to 0 when anything in `list` changes. */
export function useOffset(...list: unknown[]): [offset: number, turnTo: (offset: number) => void] {
  const key = JSON.stringify(list);
  const [page, setPage] = useState({ key, offset: 0 });
  return [page.key === key ? page.offset : 0, (offset) => setPage({ key, offset })];
}

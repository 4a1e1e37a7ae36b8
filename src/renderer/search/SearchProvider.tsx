import { useMutation } from '@tanstack/react-query';
import { createContext, use, useState, type ReactNode } from 'react';
import { useDatasets } from '../api/datasets';
import { go } from '../routes';
import { useCurrentDataset } from '../shell/use-current-dataset';
import { find, type Destination, type Finding } from './find';

interface Search {
  text: string;
  /** Also dismisses the last result. */
  setText: (text: string) => void;
  search: (text: string) => void;
  open: (destination: Destination) => void;
  dismiss: () => void;
  pending: boolean;
  /** Set while there is something to choose or to explain. */
  finding?: Finding;
  error: Error | null;
}

const SearchContext = createContext<Search | null>(null);

export function useSearch(): Search {
  return use(SearchContext)!;
}

export function SearchProvider({ children }: { children: ReactNode }): ReactNode {
  const [text, setRawText] = useState('');
  const datasets = useDatasets().data ?? [];
  const current = useCurrentDataset();
  const lookup = useMutation({
    mutationFn: (sought: string) => find(sought, current ? [current] : datasets),
  });

  function setText(next: string): void {
    setRawText(next);
    lookup.reset();
  }

  function open({ url }: Destination): void {
    go(url);
    setText('');
  }

  function search(sought: string): void {
    setText(sought);
    if (!sought.trim()) return;
    lookup.mutate(sought.trim(), {
      onSuccess: ({ matches }) => {
        if (matches.length === 1) open(matches[0]);
      },
    });
  }

  const { isPending: pending, data: finding, error, reset: dismiss } = lookup;
  return (
    <SearchContext value={{ text, setText, search, open, dismiss, pending, finding, error }}>
      {children}
    </SearchContext>
  );
}

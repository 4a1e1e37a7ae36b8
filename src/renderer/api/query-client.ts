import { QueryClient } from '@tanstack/react-query';

// The store is on this computer, so being offline is no reason to pause. Answers go stale only when their
// dataset changes: see answers.ts.
export const queryClient = new QueryClient({
  defaultOptions: {
    queries: {
      networkMode: 'always',
      retry: false,
      refetchOnWindowFocus: false,
      staleTime: Infinity,
      gcTime: 60_000,
    },
    mutations: { networkMode: 'always' },
  },
});

import { QueryClient } from '@tanstack/react-query';

// The store is on this computer, so being offline is no reason to pause. Answers are keyed on their
// dataset's revision, so they never go stale.
export const queryClient = new QueryClient({
  defaultOptions: {
    queries: { networkMode: 'always', retry: false, staleTime: Infinity, gcTime: 60_000 },
    mutations: { networkMode: 'always' },
  },
});

import { createContext, use } from 'react';

/** What a click on a value does with its query term. Each page that shows values provides it. */
export const AddTermContext = createContext<((term: string) => void) | null>(null);

export function useAddTerm(): (term: string) => void {
  return use(AddTermContext)!;
}

import { useState } from 'react';

const remembered = new Map<string, unknown>();

/** State that outlives its view, until the page is loaded again. */
export function useRemembered<T>(key: string, initial: T): [T, (value: T) => void] {
  const [value, setValue] = useState((remembered.get(key) as T | undefined) ?? initial);
  function remember(next: T): void {
    remembered.set(key, next);
    setValue(next);
  }
  return [value, remember];
}

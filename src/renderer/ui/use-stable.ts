import { useCallback, useLayoutEffect, useRef } from 'react';

/** One function for all renders, which calls the latest `handle`. What is given it need not render again. */
export function useStable<T>(handle: (value: T) => void): (value: T) => void {
  const latest = useRef(handle);
  useLayoutEffect(() => void (latest.current = handle));
  return useCallback((value) => latest.current(value), []);
}

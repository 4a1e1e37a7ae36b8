import { useEffect } from 'react';

/** Names the window, and so each entry of the history. */
export function useTitle(...parts: string[]): void {
  const title = [...parts, 'Wakeline'].join(' · ');
  useEffect(() => {
    document.title = title;
    return () => void (document.title = 'Wakeline');
  }, [title]);
}

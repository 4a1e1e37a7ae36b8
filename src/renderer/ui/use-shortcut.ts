import { useEffect, useEffectEvent } from 'react';

export function isForTextOrDialog({ target }: Event): boolean {
  const takers = 'input:not([type=range]), textarea, select, dialog, [popover]';
  return target instanceof Element && target.closest(takers) !== null;
}

/** Runs `handle` when one of `keys` is pressed by itself, unless something that has the focus takes it. */
export function useShortcut(keys: string, handle: (key: string) => void): void {
  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    const { key, ctrlKey, metaKey, altKey, defaultPrevented } = event;
    if (key?.length !== 1 || !keys.includes(key) || ctrlKey || metaKey || altKey || defaultPrevented) return;
    if (isForTextOrDialog(event) || document.querySelector('dialog[open]')) return;
    event.preventDefault();
    handle(key);
  });
  useEffect(() => {
    const listening = new AbortController();
    addEventListener('keydown', (event) => onKeyDown(event), { signal: listening.signal });
    return () => listening.abort();
  }, []);
}

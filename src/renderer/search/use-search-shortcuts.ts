import { useEffect, useEffectEvent } from 'react';

function isForTextOrDialog({ target }: Event): boolean {
  return target instanceof Element && target.closest('input:not([type=range]), select, dialog') !== null;
}

/** `/` and Ctrl-K or Cmd-K focus the search box, and a paste that nothing else takes is searched for. */
export function useSearchShortcuts(focus: () => void, search: (text: string) => void): void {
  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    const { key, ctrlKey, metaKey } = event;
    const wanted = ctrlKey || metaKey ? key.toLowerCase() === 'k' : key === '/' && !isForTextOrDialog(event);
    if (!wanted) return;
    event.preventDefault();
    focus();
  });

  const onPaste = useEffectEvent((event: ClipboardEvent) => {
    if (isForTextOrDialog(event)) return;
    event.preventDefault();
    focus();
    search(event.clipboardData?.getData('text/plain') ?? '');
  });

  useEffect(() => {
    const listening = new AbortController();
    addEventListener('keydown', (event) => onKeyDown(event), { signal: listening.signal });
    addEventListener('paste', (event) => onPaste(event), { signal: listening.signal });
    return () => listening.abort();
  }, []);
}

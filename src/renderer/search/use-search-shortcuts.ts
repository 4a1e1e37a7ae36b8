import { useEffect, useEffectEvent } from 'react';
import { useCommand } from '../desktop/use-command';
import { isForTextOrDialog, useShortcut } from '../ui/use-shortcut';

/** `/` and Ctrl-K or Cmd-K focus the search box, and a paste that nothing else takes is searched for. */
export function useSearchShortcuts(focus: () => void, search: (text: string) => void): void {
  useShortcut('/', focus);
  useCommand('search', focus);
  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    if (!(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== 'k') return;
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

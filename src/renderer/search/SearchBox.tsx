import { Search } from 'lucide-react';
import { useEffect, useRef, type KeyboardEvent, type ReactNode } from 'react';
import { useSearch } from './SearchProvider';
import { SearchResults } from './SearchResults';
import { useSearchShortcuts } from './use-search-shortcuts';
import './search.css';

export function SearchBox(): ReactNode {
  const { text, setText, search, dismiss, pending, finding, error } = useSearch();
  const input = useRef<HTMLInputElement>(null);

  function focus(): void {
    input.current?.focus();
    input.current?.select();
  }

  useSearchShortcuts(focus, search);

  // Selected, the text gives way to the next paste.
  useEffect(() => {
    if (finding) focus();
  }, [finding]);

  function moveAmongResults(event: KeyboardEvent<HTMLElement>): void {
    if (event.key === 'Escape') {
      dismiss();
      // Out of the box, single keys are shortcuts.
      if (text) focus();
      else input.current?.blur();
    } else if (event.key === 'ArrowDown' || event.key === 'ArrowUp') {
      event.preventDefault();
      const stops = [...event.currentTarget.querySelectorAll<HTMLElement>('input, a')];
      stops[stops.indexOf(event.target as HTMLElement) + (event.key === 'ArrowDown' ? 1 : -1)]?.focus();
    }
  }

  return (
    <form
      role="search"
      className="search"
      onSubmit={(event) => {
        event.preventDefault();
        search(text);
      }}
      onKeyDown={moveAmongResults}
      onBlur={(event) => event.currentTarget.contains(event.relatedTarget) || dismiss()}
    >
      <label className="input-box">
        {pending ? <span className="spinner" /> : <Search />}
        <input
          ref={input}
          type="search"
          autoFocus
          aria-label="Search by hash, block number, address, case id or event id"
          placeholder="Paste a hash, block number, address or case id"
          spellCheck={false}
          autoComplete="off"
          value={text}
          onFocus={({ target }) => target.select()}
          onChange={({ target, nativeEvent }) => {
            const pasted = (nativeEvent as InputEvent).inputType === 'insertFromPaste';
            (pasted ? search : setText)(target.value);
          }}
        />
        <kbd aria-hidden>/</kbd>
      </label>
      <div aria-live="polite">{(finding ?? error) && <SearchResults />}</div>
    </form>
  );
}

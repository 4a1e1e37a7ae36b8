import { ListFilter, X } from 'lucide-react';
import { useId, useState, type ReactNode } from 'react';
import { IconButton } from '../ui/IconButton';
import { Notice } from '../ui/Notice';

const PLACEHOLDERS = {
  evm: 'Filter, such as type:Transfer address:0x…, or click a value below',
  starknet: 'Filter',
  log: 'Filter, such as case.duration:>2d, or click anything below',
};

interface Props {
  query: string;
  kind: keyof typeof PLACEHOLDERS;
  error: Error | null;
  onChange: (query: string) => void;
  /** Buttons beside the text. */
  children: ReactNode;
}

export function FilterBar({ query, kind, error, onChange, children }: Props): ReactNode {
  const errorId = useId();
  const [draft, setDraft] = useState({ of: query, text: query });
  // A click on a value, or Back, replaces whatever was being typed.
  if (draft.of !== query) setDraft({ of: query, text: query });
  const setText = (text: string) => setDraft({ of: query, text });

  function apply(text: string): void {
    setText(text);
    onChange(text);
  }

  return (
    <>
      <div className="row">
        <form
          className="row filter-form"
          onSubmit={(event) => {
            event.preventDefault();
            apply(draft.text.trim());
          }}
        >
          <label className="input-box">
            <ListFilter />
            <input
              aria-label="Filter"
              aria-invalid={error !== null}
              aria-describedby={error ? errorId : undefined}
              placeholder={PLACEHOLDERS[kind]}
              spellCheck={false}
              autoComplete="off"
              value={draft.text}
              onChange={({ target }) => setText(target.value)}
            />
            {draft.text && <IconButton icon={X} label="Clear" onClick={() => apply('')} />}
          </label>
          <button className={draft.text.trim() === query ? 'button' : 'button primary'}>Apply</button>
        </form>
        {children}
      </div>
      {error && (
        <Notice tone="error" id={errorId}>
          {error.message}
        </Notice>
      )}
    </>
  );
}

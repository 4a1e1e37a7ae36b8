import { useId, useState, type ComponentProps, type KeyboardEvent, type ReactNode } from 'react';
import './ui.css';

export interface Suggestion {
  /** Unique among those on offer. */
  value: string;
  title: string;
  hint?: string;
}

interface Props<S> extends Omit<ComponentProps<'input'>, 'onChange'> {
  value: string;
  suggestions: S[];
  onChange: (text: string) => void;
  onPick: (suggestion: S) => void;
}

/** A text input with a list of suggestions. None is chosen until an arrow key does so, and so Enter keeps what was typed. */
export function Completing<S extends Suggestion>(props: Props<S>): ReactNode {
  const { suggestions, onChange, onPick, onKeyDown, ...input } = props;
  const listId = useId();
  const [isWanted, setWanted] = useState(false);
  const [activeValue, setActiveValue] = useState<string>();
  const shown = isWanted ? suggestions : [];
  const active = shown.findIndex(({ value }) => value === activeValue);

  function want(wanted: boolean): void {
    setWanted(wanted);
    setActiveValue(undefined);
  }

  function pick(suggestion: S): void {
    // The name of a field asks for its values next.
    want(suggestion.value.endsWith(':'));
    onPick(suggestion);
  }

  /** Whether the list has used the key. */
  function takes({ key }: KeyboardEvent): boolean {
    if (key === 'ArrowDown' || key === 'ArrowUp') {
      setWanted(true);
      const next = key === 'ArrowDown' ? active + 1 : Math.max(active, 0) - 1;
      setActiveValue(suggestions.at(next % suggestions.length)?.value);
    } else if ((key === 'Enter' || key === 'Tab') && active >= 0) pick(shown[active]);
    else if (key === 'Escape' && shown.length > 0) want(false);
    else return false;
    return true;
  }

  return (
    <span className="completing">
      <input
        role="combobox"
        aria-autocomplete="list"
        aria-expanded={shown.length > 0}
        aria-controls={listId}
        aria-activedescendant={active < 0 ? undefined : listId + active}
        autoComplete="off"
        spellCheck={false}
        {...input}
        onChange={({ target }) => {
          want(true);
          onChange(target.value);
        }}
        onClick={() => want(true)}
        onBlur={() => want(false)}
        onKeyDown={(event) => {
          if (takes(event)) return event.preventDefault();
          if (event.key === 'Enter') want(false);
          onKeyDown?.(event);
        }}
      />
      <ul
        id={listId}
        role="listbox"
        className="menu suggestions"
        aria-label="Suggestions"
        hidden={shown.length === 0}
      >
        {shown.map((suggestion, index) => (
          <li
            key={suggestion.value}
            id={listId + index}
            role="option"
            aria-selected={index === active}
            onMouseDown={(event) => {
              // The input keeps the focus.
              event.preventDefault();
              pick(suggestion);
            }}
          >
            <span className="ellipsis">{suggestion.title}</span>{' '}
            <span className="muted nowrap">{suggestion.hint}</span>
          </li>
        ))}
      </ul>
    </span>
  );
}

import { Fragment, useId, useRef, useState, type KeyboardEvent, type ReactNode, type RefObject } from 'react';
import { useShortcut } from './use-shortcut';

const CONTROLS = ':is(a, button, input, select):not(:disabled)';

interface Props {
  label: string;
  /** What the button shows. */
  face: ReactNode;
  className: string;
  buttonClassName?: string;
  /** The key that opens it. */
  shortcut?: string;
  buttonRef?: RefObject<HTMLButtonElement | null>;
  /** Mounted only while the menu is open, so that a closed one asks for nothing. */
  children: (close: () => void) => ReactNode;
}

function moveFocus(event: KeyboardEvent<HTMLElement>): void {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step || !(event.target as Element).matches('a, button')) return;
  event.preventDefault();
  const stops = [...event.currentTarget.querySelectorAll<HTMLElement>(CONTROLS)];
  stops.at((stops.indexOf(event.target as HTMLElement) + step) % stops.length)?.focus();
}

export function Menu(props: Props): ReactNode {
  const { label, face, className, buttonClassName = 'button', shortcut = '', children } = props;
  const id = useId();
  const ownButton = useRef<HTMLButtonElement>(null);
  const button = props.buttonRef ?? ownButton;
  // Counts the openings, so that each starts afresh. Zero while closed.
  const [opening, setOpening] = useState(0);
  useShortcut(shortcut, () => {
    button.current?.focus();
    button.current?.click();
  });

  return (
    <>
      <button
        ref={button}
        type="button"
        className={buttonClassName}
        title={shortcut ? `${label} (${shortcut.toUpperCase()})` : label}
        aria-keyshortcuts={shortcut || undefined}
        popoverTarget={id}
      >
        {face}
      </button>
      <section
        id={id}
        popover="auto"
        className={`menu drop-down ${className}`}
        aria-label={label}
        tabIndex={-1}
        onKeyDown={moveFocus}
        onBeforeToggle={({ newState }) => newState === 'open' && setOpening(opening + 1)}
        onToggle={({ newState, target, currentTarget }) => {
          if (target !== currentTarget) return;
          if (newState === 'closed') setOpening(0);
          else if (!currentTarget.matches(':focus-within'))
            (currentTarget.querySelector<HTMLElement>(CONTROLS) ?? currentTarget).focus();
        }}
      >
        {opening > 0 && (
          <Fragment key={opening}>{children(() => document.getElementById(id)?.hidePopover())}</Fragment>
        )}
      </section>
    </>
  );
}

import { useId, useState, type ReactNode } from 'react';

interface Props {
  label: string;
  /** What the button shows. */
  face: ReactNode;
  className: string;
  /** Mounted only while the menu is open, so that a closed one asks for nothing. */
  children: (close: () => void) => ReactNode;
}

export function Menu({ label, face, className, children }: Props): ReactNode {
  const id = useId();
  const [open, setOpen] = useState(false);
  return (
    <>
      <button type="button" className="button" title={label} popoverTarget={id}>
        {face}
      </button>
      <section
        id={id}
        popover="auto"
        className={`menu drop-down ${className}`}
        aria-label={label}
        onBeforeToggle={({ newState }) => setOpen(newState === 'open')}
      >
        {open && children(() => document.getElementById(id)?.hidePopover())}
      </section>
    </>
  );
}

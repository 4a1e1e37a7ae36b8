import { Keyboard } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Dialog } from '../ui/Dialog';
import { IconButton } from '../ui/IconButton';
import { useShortcut } from '../ui/use-shortcut';

const SHORTCUTS = {
  Anywhere: [
    ['/', 'Search'],
    ['D', 'All datasets'],
    ['I', 'Import'],
    ['L', 'Follow a live source'],
    ['Esc', 'Close, or leave a text box'],
    ['?', 'This list'],
  ],
  'In a dataset': [
    ['1 – 6', 'Switch the view'],
    ['F', 'Type a filter'],
    ['A', 'Add a filter by form'],
    ['C', 'Filter cases'],
    ['P', 'Perspective'],
    ['S', 'Saved views'],
    ['E', 'Export'],
  ],
  'In the filter': [
    ['↓ ↑', 'Choose a suggestion'],
    ['Enter', 'Apply'],
    ['Backspace', 'Remove the last chip'],
  ],
  'In the event table': [
    ['↓ ↑', 'Show an event’s details'],
    ['Enter', 'Open its page'],
    ['Alt-Enter', 'Exclude the focused value'],
  ],
};

export function ShortcutsButton(): ReactNode {
  const [isOpen, setOpen] = useState(false);
  useShortcut('?', () => setOpen(true));
  return (
    <>
      <IconButton icon={Keyboard} label="Keyboard shortcuts" onClick={() => setOpen(true)} />
      {isOpen && (
        <Dialog title="Keyboard shortcuts" onClose={() => setOpen(false)}>
          <div className="form-grid shortcuts">
            {Object.entries(SHORTCUTS).map(([place, keys]) => (
              <section key={place}>
                <small>{place}</small>
                <dl className="fields">
                  {keys.map(([key, effect]) => (
                    <div key={key}>
                      <dt>
                        <kbd>{key}</kbd>
                      </dt>
                      <dd>{effect}</dd>
                    </div>
                  ))}
                </dl>
              </section>
            ))}
          </div>
          <footer>
            <button className="button" onClick={() => setOpen(false)}>
              Close
            </button>
          </footer>
        </Dialog>
      )}
    </>
  );
}

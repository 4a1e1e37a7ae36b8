import { useEffect, useEffectEvent, useState } from 'react';

/** Takes files dropped anywhere on the window. Returns whether some are being dragged over it. */
export function useFileDrop(onDrop: (transfer: DataTransfer) => void): boolean {
  const [dragging, setDragging] = useState(false);
  const drop = useEffectEvent(onDrop);

  useEffect(() => {
    const listening = new AbortController();
    const on = (
      type: 'dragover' | 'dragleave' | 'drop',
      handle: (transfer: DataTransfer, event: DragEvent) => void,
    ) =>
      addEventListener(
        type,
        (event) => {
          if (!event.dataTransfer?.types.includes('Files')) return;
          // Left alone, the window would navigate to the file.
          event.preventDefault();
          handle(event.dataTransfer, event);
        },
        { signal: listening.signal },
      );
    on('dragover', () => setDragging(true));
    on('dragleave', (_, event) => setDragging(event.relatedTarget !== null));
    on('drop', (transfer) => {
      setDragging(false);
      drop(transfer);
    });
    return () => listening.abort();
  }, []);

  return dragging;
}

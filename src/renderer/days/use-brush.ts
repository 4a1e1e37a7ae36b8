import { useState, type ComponentProps, type PointerEvent } from 'react';
import type { Range } from '../../shared/ranges';

const PAGE = 7;

interface Brush {
  /** The slot under the pointer or the keyboard's cursor. */
  at: number | undefined;
  /** From where the drag or Shift began to `at`, in rising order. */
  range: Range | undefined;
  /** For the element that the slots fill from left to right. */
  handlers: ComponentProps<'div'>;
}

/** Picks one slot by a click or Enter, and several by a drag or with Shift and the arrows. */
export function useBrush(length: number, tallest: number, onPick: (range: Range) => void): Brush {
  const [state, setState] = useState<{ at: number; anchor?: number }>();
  const clamp = (index: number) => Math.max(0, Math.min(length - 1, index));
  const rangeOf = (at: number, anchor = at): Range => [
    clamp(Math.min(at, anchor)),
    clamp(Math.max(at, anchor)),
  ];
  const at = state && clamp(state.at);

  function slotAt({ clientX, currentTarget }: PointerEvent): number {
    const { left, width } = currentTarget.getBoundingClientRect();
    return clamp(Math.floor(((clientX - left) / width) * length));
  }

  function pick(last: number): void {
    onPick(rangeOf(last, state?.anchor));
    setState(undefined);
  }

  const handlers: Brush['handlers'] = {
    onPointerDown(event) {
      if (event.button !== 0) return;
      event.currentTarget.setPointerCapture(event.pointerId);
      setState({ at: slotAt(event), anchor: slotAt(event) });
    },
    onPointerMove(event) {
      if (slotAt(event) !== at)
        setState({ at: slotAt(event), anchor: event.buttons ? state?.anchor : undefined });
    },
    onPointerUp: (event) => state?.anchor !== undefined && pick(slotAt(event)),
    onPointerLeave: () => setState(undefined),
    onFocus: ({ target }) => target.matches(':focus-visible') && setState({ at: tallest }),
    onBlur: () => setState(undefined),
    onKeyDown(event) {
      const from = at ?? tallest;
      const moves: Partial<Record<string, number>> = {
        ArrowLeft: from - 1,
        ArrowRight: from + 1,
        PageUp: from - PAGE,
        PageDown: from + PAGE,
        Home: 0,
        End: length - 1,
      };
      const to = moves[event.key];
      if (event.altKey || event.ctrlKey || event.metaKey) return;
      if (to !== undefined)
        setState({ at: clamp(to), anchor: event.shiftKey ? (state?.anchor ?? from) : undefined });
      else if (event.key === 'Enter' || event.key === ' ') pick(from);
      else if (event.key === 'Escape') setState({ at: from });
      else return;
      event.preventDefault();
    },
  };
  return { at, range: state && rangeOf(state.at, state.anchor), handlers };
}

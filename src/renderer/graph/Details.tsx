import { useEffect, useRef, type ReactNode } from 'react';
import type { Selection } from '../dataset/selection';
import type { Comparison } from './comparison';
import { EdgeDetails } from './EdgeDetails';
import { NodeDetails } from './NodeDetails';
import type { Target } from './Shapes';
import type { Choice } from './use-map-choice';

export interface DetailsProps {
  selection: Selection;
  comparison: Comparison | undefined;
  onSelect: (target: Target | undefined) => void;
}

/** It takes the keyboard's focus and gives it back, since hundreds of shapes may lie between it and what was chosen. */
export function Details({ choice, ...props }: DetailsProps & { choice: Choice }): ReactNode {
  const panel = useRef<HTMLDivElement>(null);
  const opener = useRef(document.activeElement);
  useEffect(() => {
    const active = document.activeElement;
    if (active !== document.body && !panel.current!.contains(active)) opener.current = active;
    if (active === document.body || active?.matches(':focus-visible'))
      panel.current!.querySelector('button')?.focus();
  }, [choice]);
  useEffect(
    () => () => {
      if (document.activeElement === document.body) (opener.current as HTMLOrSVGElement | null)?.focus();
    },
    [],
  );
  return (
    <div ref={panel} className="map-details">
      {'type' in choice ? (
        <NodeDetails {...props} type={choice.type} />
      ) : (
        <EdgeDetails {...props} relation={choice} />
      )}
    </div>
  );
}

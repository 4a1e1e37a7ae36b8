import { Maximize, Minus, Plus } from 'lucide-react';
import { useEffect, useEffectEvent, useRef, type KeyboardEvent, type ReactNode } from 'react';
import { IconButton } from '../ui/IconButton';
import { boxesOf } from './drawing';
import { ArrowHead } from './GraphLine';
import { Shapes, type ShapesProps } from './Shapes';
import type { MapDrawing } from './use-drawing';
import { usePanZoom } from './use-pan-zoom';

const ZOOM_STEP = 1.3;
const PAN_STEP = 60;

export function GraphCanvas(props: ShapesProps & { drawing: MapDrawing }): ReactNode {
  const svg = useRef<SVGSVGElement>(null);
  const slowest = props.map.highlights.links.at(0);
  const { transform, cropped, fit, zoomBy, panBy, reveal } = usePanZoom(
    svg,
    props.drawing,
    slowest && boxesOf(slowest).to,
  );
  const zoomIn = () => zoomBy(ZOOM_STEP);
  const zoomOut = () => zoomBy(1 / ZOOM_STEP);
  const deselect = () => props.onSelect(undefined);
  const keys: Partial<Record<string, () => void>> = {
    '+': zoomIn,
    '=': zoomIn,
    '-': zoomOut,
    '0': fit,
    ArrowLeft: () => panBy(PAN_STEP, 0),
    ArrowRight: () => panBy(-PAN_STEP, 0),
    ArrowUp: () => panBy(0, PAN_STEP),
    ArrowDown: () => panBy(0, -PAN_STEP),
    Escape: deselect,
  };

  // What is chosen from a list may lie out of sight.
  const revealSelected = useEffectEvent(() => reveal(svg.current!.querySelector('[aria-pressed=true] text')));
  useEffect(() => revealSelected(), [props.selected]);

  function onKeyDown(event: KeyboardEvent): void {
    const action = keys[event.key];
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
  }

  return (
    <figure className="graph-canvas" aria-label="Directly-follows graph" onKeyDown={onKeyDown}>
      <svg
        ref={svg}
        tabIndex={0}
        role="group"
        aria-label="Arrow keys pan, plus and minus zoom"
        onClick={deselect}
        onFocus={({ target }) => target.matches('g:focus-visible') && reveal(target.querySelector('text'))}
      >
        <ArrowHead />
        <g transform={transform}>
          <Shapes {...props} />
        </g>
      </svg>
      {cropped && (
        <p className="crop-hint">
          Drag to see more, or{' '}
          <button className="link" onClick={fit}>
            show the whole map
          </button>
        </p>
      )}
      <div className="zoom-buttons">
        <IconButton icon={Plus} label="Zoom in" onClick={zoomIn} />
        <IconButton icon={Minus} label="Zoom out" onClick={zoomOut} />
        <IconButton icon={Maximize} label="Fit to window" onClick={fit} />
      </div>
    </figure>
  );
}

import { Maximize, Minus, Plus } from 'lucide-react';
import { memo, useRef, type KeyboardEvent, type ReactNode } from 'react';
import { IconButton } from '../ui/IconButton';
import type { Drawing } from './drawing';
import { GraphBox } from './GraphBox';
import { ArrowHead, GraphLine } from './GraphLine';
import { usePanZoom } from './use-pan-zoom';

const ZOOM_STEP = 1.3;
const PAN_STEP = 60;

interface Props {
  drawing: Drawing;
  selectedType?: string;
  onSelect: (type: string | undefined) => void;
}

export function GraphCanvas(props: Props): ReactNode {
  const svg = useRef<SVGSVGElement>(null);
  const { transform, fit, zoomBy, panBy } = usePanZoom(svg, props.drawing);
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
      >
        <ArrowHead />
        <g transform={transform}>
          <Shapes {...props} />
        </g>
      </svg>
      <div className="zoom-buttons">
        <IconButton icon={Plus} label="Zoom in" onClick={zoomIn} />
        <IconButton icon={Minus} label="Zoom out" onClick={zoomOut} />
        <IconButton icon={Maximize} label="Fit to window" onClick={fit} />
      </div>
    </figure>
  );
}

// Memoised, so that panning changes one attribute and no more.
const Shapes = memo(function Shapes({ drawing: { boxes, lines }, selectedType, onSelect }: Props): ReactNode {
  const focus = selectedType === undefined ? undefined : boxes.find(({ type }) => type === selectedType)?.id;
  const busiestBox = Math.max(...boxes.map(({ type, count }) => (type === undefined ? 0 : count)));
  const busiestLine = Math.max(...lines.map(({ count }) => count));
  return (
    <g className={focus && 'has-focus'}>
      {lines.map((line) => (
        <GraphLine
          key={`${line.from}>${line.to}`}
          line={line}
          busiest={busiestLine}
          highlighted={line.from === focus || line.to === focus}
        />
      ))}
      {boxes.map((box) => (
        <GraphBox
          key={box.id}
          box={box}
          busiest={busiestBox}
          onSelect={onSelect}
          selected={box.id === focus}
        />
      ))}
    </g>
  );
});

import type { CSSProperties, ReactNode } from 'react';
import { ARROW_LENGTH, type PlacedLine } from './drawing';
import type { Reading } from './measures';
import { pressable } from './pressable';

export function ArrowHead(): ReactNode {
  return (
    <marker
      id="arrow-head"
      viewBox="0 0 9 10"
      refX={1}
      refY={5}
      markerWidth={ARROW_LENGTH + 1}
      markerHeight={10}
      markerUnits="userSpaceOnUse"
      orient="auto"
    >
      <path d="M0 0L9 5L0 10z" fill="context-stroke" />
    </marker>
  );
}

interface Props {
  line: PlacedLine;
  name: string;
  reading: Reading;
  highlighted: boolean;
  selected: boolean;
  onSelect: () => void;
}

export function GraphLine({ line, name, reading, highlighted, selected, onSelect }: Props): ReactNode {
  return (
    <g
      className="graph-line"
      data-terminal={!line.edge}
      data-highlighted={highlighted}
      style={{ '--weight': `${Math.round(100 * reading.weight ** 2)}%` } as CSSProperties}
      {...pressable(`${name} ${reading.text}`, selected, onSelect)}
    >
      <title>{name}</title>
      <path className="reach" d={line.path} />
      <path
        className="stroke"
        d={line.path}
        strokeWidth={1 + 3.5 * reading.weight}
        markerEnd="url(#arrow-head)"
      />
      <text x={line.x} y={line.y} dy="0.35em">
        {reading.text}
      </text>
    </g>
  );
}

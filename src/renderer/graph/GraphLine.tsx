import type { ReactNode } from 'react';
import { formatCompact } from '../format';
import { ARROW_LENGTH, type PlacedLine } from './drawing';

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
  /** The largest count of any line. */
  busiest: number;
  highlighted: boolean;
}

export function GraphLine({ line, busiest, highlighted }: Props): ReactNode {
  const weight = line.terminal ? line.count / busiest / 3 : Math.sqrt(line.count / busiest);
  return (
    <g className="graph-line" data-terminal={line.terminal} data-highlighted={highlighted}>
      <path d={line.path} strokeWidth={1 + 3.5 * weight} markerEnd="url(#arrow-head)" />
      <text x={line.x} y={line.y} dy="0.35em">
        {formatCompact(line.count)}
      </text>
    </g>
  );
}

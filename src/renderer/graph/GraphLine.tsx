import { curveBasis, line as lineThrough } from 'd3-shape';
import type { ReactNode } from 'react';
import { formatCompact } from '../format';
import type { Drawing, Point } from './drawing';

const HEAD_LENGTH = 9;

const curve = lineThrough<Point>(
  ({ x }) => x,
  ({ y }) => y,
).curve(curveBasis);

export function ArrowHeads(): ReactNode {
  return (
    <marker
      id="arrow-head"
      viewBox="0 0 9 10"
      refX={1}
      refY={5}
      markerWidth={HEAD_LENGTH}
      markerHeight={10}
      markerUnits="userSpaceOnUse"
      orient="auto"
    >
      <path d="M0 0L9 5L0 10z" fill="context-stroke" />
    </marker>
  );
}

interface Props {
  line: Pick<Drawing['lines'][number], 'points' | 'x' | 'y' | 'count' | 'terminal'>;
  /** The largest count of any line. */
  busiest: number;
  highlighted: boolean;
}

export function GraphLine({ line, busiest, highlighted }: Props): ReactNode {
  const weight = Math.sqrt(line.count / busiest);
  return (
    <g className="graph-line" data-terminal={line.terminal} data-highlighted={highlighted}>
      <path
        d={curve(leavingRoomForHead(line.points)) ?? ''}
        strokeWidth={1 + 4 * weight}
        markerEnd="url(#arrow-head)"
      />
      <text x={line.x} y={line.y} dy="0.35em">
        {formatCompact(line.count)}
      </text>
    </g>
  );
}

/** A thick line that ran up to the box would blunt its arrow head. */
function leavingRoomForHead(points: Point[]): Point[] {
  const [before, tip] = points.slice(-2);
  const length = Math.hypot(tip.x - before.x, tip.y - before.y);
  const back = Math.min((HEAD_LENGTH - 1) / length, 0.9);
  return points.with(-1, { x: tip.x - (tip.x - before.x) * back, y: tip.y - (tip.y - before.y) * back });
}

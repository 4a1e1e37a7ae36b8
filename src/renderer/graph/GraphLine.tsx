import type { CSSProperties, ReactNode } from 'react';
import { ARROW_LENGTH, type Flow, type PlacedLine } from './drawing';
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
  flow: Flow;
  name: string;
  terminal: boolean;
  reading: Reading;
  /** From 0 to 1. */
  weight: number;
  /** Its place among the slowest or most changed, from 1. Otherwise 0. */
  rank: number;
  highlighted: boolean;
  selected: boolean;
  onSelect: () => void;
}

export function GraphLine(props: Props): ReactNode {
  const { line, flow, name, terminal, reading, weight, rank, highlighted, selected, onSelect } = props;
  return (
    <>
      <g
        className="graph-line"
        data-terminal={terminal}
        data-trend={reading.trend}
        data-gone={reading.gone}
        data-ranked={rank > 0}
        data-highlighted={highlighted}
        style={{ '--weight': `${Math.round(100 * weight ** 2)}%` } as CSSProperties}
        {...pressable(`${name} ${reading.text}`, selected, onSelect)}
      >
        <title>{name}</title>
        <path className="reach" d={line.path} />
        <path className="stroke" d={line.path} strokeWidth={1 + 3.5 * weight} markerEnd="url(#arrow-head)" />
        <text x={line.x} y={line.y} dy="0.35em">
          {reading.text}
        </text>
      </g>
      {rank > 0 && (
        <g
          className="graph-rank"
          transform={
            flow === 'rightwards'
              ? `translate(${line.x} ${line.y - 17})`
              : `translate(${line.x - 12 - reading.text.length * 3.6} ${line.y})`
          }
          aria-hidden
        >
          <circle r={8.5} />
          <text dy="0.35em">{rank}</text>
        </g>
      )}
    </>
  );
}

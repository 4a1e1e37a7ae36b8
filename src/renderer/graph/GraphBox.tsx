import type { ReactNode, SyntheticEvent } from 'react';
import { formatCount, plural } from '../format';
import type { Drawing } from './drawing';
import { GraphLine } from './GraphLine';

interface Props {
  box: Drawing['boxes'][number];
  busiestBox: number;
  busiestLine: number;
  selected: boolean;
  onSelect: (type: string) => void;
}

export function GraphBox({ box, busiestBox, busiestLine, selected, onSelect }: Props): ReactNode {
  const { type, label, count, repeats, width, height } = box;
  const place = `translate(${box.x} ${box.y})`;
  const outline = { x: -width / 2, y: -height / 2, width, height };

  if (type === undefined) {
    return (
      <g className={`graph-mark ${box.kind}`} transform={place}>
        <rect {...outline} rx={height / 2} />
        <text dy="0.35em">{label}</text>
      </g>
    );
  }

  const select = (event: SyntheticEvent) => {
    event.stopPropagation();
    onSelect(type);
  };
  const shade = Math.round(6 + 44 * Math.sqrt(count / busiestBox));
  return (
    <g transform={place}>
      {repeats && (
        <GraphLine line={loopBeside(width / 2, repeats)} busiest={busiestLine} highlighted={selected} />
      )}
      <g
        className="graph-box"
        role="button"
        tabIndex={0}
        aria-label={`${label}, ${plural(count, 'event')}`}
        aria-pressed={selected}
        onClick={select}
        onKeyDown={(event) => (event.key === 'Enter' || event.key === ' ') && select(event)}
      >
        <rect
          {...outline}
          rx={6}
          style={{ fill: `color-mix(in srgb, var(--series-1) ${shade}%, var(--surface))` }}
        />
        <text y={-2}>{label}</text>
        <text y={12} className="count">
          {formatCount(count)}
        </text>
      </g>
    </g>
  );
}

function loopBeside(edge: number, count: number) {
  const points = [
    { x: edge, y: -10 },
    { x: edge + 26, y: -14 },
    { x: edge + 26, y: 12 },
    { x: edge, y: 10 },
  ];
  return { points, x: edge + 42, y: 0, count, terminal: false };
}

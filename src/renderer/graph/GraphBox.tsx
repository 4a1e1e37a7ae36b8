import type { ReactNode, SyntheticEvent } from 'react';
import { formatCount } from '../format';
import type { PlacedBox } from './drawing';

interface Props {
  box: PlacedBox;
  /** The largest count of any type. */
  busiest: number;
  selected: boolean;
  onSelect: (type: string) => void;
}

export function GraphBox({ box, busiest, selected, onSelect }: Props): ReactNode {
  const { type, label, count, width, height } = box;
  const place = `translate(${box.x} ${box.y})`;
  const outline = { x: -width / 2, y: -height / 2, width, height };

  if (type === undefined) {
    return (
      <g className="graph-mark" data-kind={box.kind} transform={place}>
        <rect {...outline} rx={10} />
        <text dy="0.35em">{label}</text>
      </g>
    );
  }

  const select = (event: SyntheticEvent) => {
    event.stopPropagation();
    onSelect(type);
  };
  const shade = Math.round(6 + 44 * Math.sqrt(count / busiest));
  return (
    <g
      className="graph-box"
      transform={place}
      role="button"
      tabIndex={0}

      aria-pressed={selected}
      onClick={select}
      onKeyDown={(event) => (event.key === 'Enter' || event.key === ' ') && select(event)}
    >
      <rect
        {...outline}
        rx={6}
        style={{ fill: `color-mix(in srgb, var(--series-1) ${shade}%, var(--surface))` }}
      />
      <text y={-2}>{`${label} `}</text>
      <text y={12} className="count">
        {formatCount(count)}
      </text>
    </g>
  );
}

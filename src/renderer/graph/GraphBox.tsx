import type { ReactNode } from 'react';
import { TEXT_LINE_HEIGHT, type PlacedBox } from './drawing';
import type { Reading } from './measures';
import { pressable } from './pressable';

const placeOf = ({ x, y }: PlacedBox) => `translate(${x} ${y})`;
const outlineOf = ({ width, height }: PlacedBox) => ({ x: -width / 2, y: -height / 2, width, height });

export function GraphMark({ box }: { box: PlacedBox }): ReactNode {
  return (
    <g className="graph-mark" data-kind={box.id} transform={placeOf(box)}>
      <rect {...outlineOf(box)} rx={10} />
      <text dy="0.35em">{box.label}</text>
    </g>
  );
}

interface Props {
  box: PlacedBox;
  reading: Reading;
  /** From 0 to 1. */
  weight: number;
  selected: boolean;
  onSelect: () => void;
}

export function GraphBox({ box, reading, weight, selected, onSelect }: Props): ReactNode {
  const { label, text } = box;
  const rows = text.length + (reading.text ? 1 : 0);
  const baseline = (row: number) => (row - (rows - 1) / 2) * TEXT_LINE_HEIGHT + 4.5;
  const shade = Math.round(6 + 44 * weight);
  return (
    <g
      className="graph-box"
      data-trend={reading.trend}
      data-gone={reading.gone}
      transform={placeOf(box)}
      {...pressable(`${label} ${reading.text}`, selected, onSelect)}
    >
      <title>{label}</title>
      <rect
        {...outlineOf(box)}
        rx={6}
        style={{ fill: `color-mix(in srgb, var(--tint) ${shade}%, var(--surface))` }}
      />
      {text.map((line, row) => (
        <text key={row} y={baseline(row)}>
          {`${line} `}
        </text>
      ))}
      <text y={baseline(text.length)} className="count">
        {reading.text}
      </text>
    </g>
  );
}

// Everything here assumes a flow that runs downwards.
import { ARROW_LENGTH, type PlacedBox, type Point } from './drawing';

const PORT_PITCH = { min: 9, max: 16 };
const MAX_PORTS_WIDTH = 120;
const PORT_MARGIN = 8;
const STUB = 3;
const LOOP_REACH = 24;

/** A line's way from a higher box to a lower one. */
export interface Track {
  upper: PlacedBox;
  lower: PlacedBox;
  via: Point[];
  label: Point;
  /** The arrow points at the upper box. */
  back: boolean;
}

function halfLayerAt(y: number, boxes: readonly PlacedBox[]): number {
  return Math.max(0, ...boxes.map((box) => (Math.abs(box.y - y) < 1 ? box.height / 2 : 0)));
}

/**
 * Dagre's points would take a line behind the boxes beside them. These cross every layer of boxes
 * straight, and leave the line free to curve between layers, except where it must meet its label.
 */
export function waypointsOf(points: Point[], label: Point, boxes: readonly PlacedBox[]): Point[] {
  return points.slice(1, -1).flatMap(({ x, y }) => {
    const half = halfLayerAt(y, boxes);
    if (half) return [y - half, y + half].map((edge) => ({ x, y: edge }));
    return Math.abs(y - label.y) < 1 ? [{ x, y }] : [];
  });
}

/** The points of a track from its tail to its head, with a port of its own at both boxes. */
export function routeOf(track: Track, tracks: readonly Track[], boxes: readonly PlacedBox[]): Point[] {
  const { upper, lower, via, back } = track;
  const leaving = tracks.filter((other) => other.upper === upper);
  const arriving = tracks.filter((other) => other.lower === lower);
  const exit = portOf(upper, track, leaving, 0);
  const entry = portOf(lower, track, arriving, -1);
  const [topGap, bottomGap] = back ? [ARROW_LENGTH, 0] : [0, ARROW_LENGTH];

  const points = [
    { x: exit, y: upper.y + upper.height / 2 + topGap },
    { x: exit, y: upper.y + halfLayerAt(upper.y, boxes) + topGap + STUB },
    ...via,
    { x: entry, y: lower.y - halfLayerAt(lower.y, boxes) - bottomGap - STUB },
    { x: entry, y: lower.y - lower.height / 2 - bottomGap },
  ];
  return back ? points.reverse() : points;
}

export function widthForPorts(ports: number): number {
  return Math.min(MAX_PORTS_WIDTH, ports * PORT_PITCH.min + PORT_MARGIN);
}

/** Ports are in the order of their lines' next points, so that lines do not cross at the box. */
function portOf(box: PlacedBox, track: Track, sharing: Track[], nearestVia: 0 | -1): number {
  const ordered = sharing.toSorted((a, b) => a.via.at(nearestVia)!.x - b.via.at(nearestVia)!.x);
  const pitch = Math.min(PORT_PITCH.max, (box.width - PORT_MARGIN) / sharing.length);
  return box.x + (ordered.indexOf(track) - (sharing.length - 1) / 2) * pitch;
}

/** A loop on the right of a box, with the place where its label may begin. */
export function loopOf({ x, y, width }: PlacedBox): { points: Point[]; labelEdge: Point } {
  const side = x + width / 2;
  return {
    points: [
      { x: side, y: y - 9 },
      { x: side + LOOP_REACH, y: y - 9 },
      { x: side + LOOP_REACH, y: y + 9 },
      { x: side + ARROW_LENGTH, y: y + 9 },
    ],
    labelEdge: { x: side + LOOP_REACH + 2, y },
  };
}

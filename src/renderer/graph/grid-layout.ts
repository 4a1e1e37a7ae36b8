// For maps too large for layers, whose cost grows with the square of the size.
import {
  ARROW_LENGTH,
  LINES_IN_GRID,
  type Drawing,
  type Line,
  type PlacedBox,
  type PlacedLine,
  type Point,
  type Sketch,
  type Size,
} from './drawing';
import { loopOf } from './routing';

const GAP = { x: 90, y: 50 };
/** To the side, so that a line and its opposite do not cover each other, nor a long one the boxes of its row. */
const BEND = { least: 30, share: 0.15 };

/** Depth first along the busiest lines, so that most boxes stand next to one that leads to them. */
function inFlowOrder({ boxes, lines }: Sketch): string[] {
  const successors = new Map(boxes.map(({ id }): [string, string[]] => [id, []]));
  for (const { from, to } of lines.toSorted((a, b) => a.count - b.count)) successors.get(from)!.push(to);
  const order = new Set<string>();
  const waiting = boxes.map(({ id }) => id).reverse();
  for (let id = waiting.pop(); id !== undefined; id = waiting.pop()) {
    if (order.has(id)) continue;
    order.add(id);
    for (const next of successors.get(id)!) waiting.push(next);
  }
  return [...order];
}

/** Where the way from the centre of a box to `aim` leaves it, and then `beyond` further. */
function exitOf({ x, y, width, height }: PlacedBox, aim: Point, beyond = 0): Point {
  const [dx, dy] = [aim.x - x, aim.y - y];
  const share = Math.min(width / 2 / Math.abs(dx), height / 2 / Math.abs(dy)) + beyond / Math.hypot(dx, dy);
  return { x: x + dx * share, y: y + dy * share };
}

function connect(line: Line, from: PlacedBox, to: PlacedBox): PlacedLine {
  const text = (points: Point[]) => points.map(({ x, y }) => `${x},${y}`).join();
  if (from === to) {
    const { points, labelEdge } = loopOf(from);
    const path = `M${text(points.slice(0, 1))}C${text(points.slice(1))}`;
    return { ...line, x: labelEdge.x + GAP.x / 4, y: labelEdge.y, path };
  }
  const aside = Math.max(BEND.share, BEND.least / Math.hypot(to.x - from.x, to.y - from.y));
  const bend = {
    x: (from.x + to.x) / 2 + (to.y - from.y) * aside,
    y: (from.y + to.y) / 2 - (to.x - from.x) * aside,
  };
  const [tail, head] = [exitOf(from, bend), exitOf(to, bend, ARROW_LENGTH)];
  const middle = (axis: keyof Point) => (tail[axis] + 6 * bend[axis] + head[axis]) / 8;
  return { ...line, x: middle('x'), y: middle('y'), path: `M${text([tail])}C${text([bend, bend, head])}` };
}

/** Rows that run to and fro, in the shape of the viewport. */
export function layOutInGrid(sketch: Sketch, viewport: Size): Drawing {
  const largest = (side: keyof Size) => sketch.boxes.reduce((most, box) => Math.max(most, box[side]), 0);
  const cell = { width: largest('width') + GAP.x, height: largest('height') + GAP.y };
  const shape = Math.max(1, viewport.width) / Math.max(1, viewport.height);
  const columns = Math.ceil(Math.sqrt((sketch.boxes.length * shape * cell.height) / cell.width));
  const places = new Map(inFlowOrder(sketch).map((id, place) => [id, place]));

  const boxes = sketch.boxes.map((box): PlacedBox => {
    const place = places.get(box.id)!;
    const row = Math.floor(place / columns);
    const column = row % 2 ? columns - 1 - (place % columns) : place % columns;
    return { ...box, x: (column + 0.5) * cell.width, y: (row + 0.5) * cell.height };
  });
  const placed = new Map(boxes.map((box) => [box.id, box]));
  // The ranked lines have the widest labels.
  const foremost = sketch.lines.toSorted(
    (a, b) => (b.labelWidth ?? 0) - (a.labelWidth ?? 0) || b.count - a.count,
  );
  return {
    width: columns * cell.width,
    height: Math.ceil(boxes.length / columns) * cell.height,
    flow: 'rightwards',
    boxes,
    lines: foremost
      .slice(0, LINES_IN_GRID)
      .map((line) => connect(line, placed.get(line.from)!, placed.get(line.to)!)),
  };
}

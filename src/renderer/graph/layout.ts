import { Graph, layout, type EdgeLabel, type GraphLabel, type NodeLabel } from '@dagrejs/dagre';
import {
  curveBasis,
  curveMonotoneX,
  curveMonotoneY,
  line as curveThrough,
  type CurveFactory,
} from 'd3-shape';
import { backLinesOf } from './back-lines';
import {
  MAX_LINES_IN_LAYERS,
  type Drawing,
  type Flow,
  type LayoutRequest,
  type Line,
  type PlacedLine,
  type Point,
  type Size,
  type Sketch,
} from './drawing';
import { layOutInGrid } from './grid-layout';
import { loopOf, routeOf, waypointsOf, widthForPorts, type Track } from './routing';

/** Beyond this, further layouts cost more waiting than their better fit is worth. */
const MAX_LINES_TO_COMPARE = 80;
const SPACING = { nodesep: 20, edgesep: 12, marginx: 16, marginy: 16 };
const LAYER_GAP = { min: 26, max: 120 };
/** Room for any count or time, so that the map stays put when it shows another measure. */
const LABEL = { width: 44, widest: 60, height: 12 };

/** A rightward drawing is a downward one with x and y swapped on the way in and out. */
interface Direction {
  flow: Flow;
  size: (size: Size) => Size;
  point: (point: Point) => Point;
  curve: CurveFactory;
}

const DOWNWARDS: Direction = {
  flow: 'downwards',
  size: ({ width, height }) => ({ width, height }),
  point: ({ x, y }) => ({ x, y }),
  curve: curveMonotoneY,
};
const RIGHTWARDS: Direction = {
  flow: 'rightwards',
  size: ({ width, height }) => ({ width: height, height: width }),
  point: ({ x, y }) => ({ x: y, y: x }),
  curve: curveMonotoneX,
};

/** Lays the sketch out downwards or rightwards, whichever shows larger in the viewport. */
export function layOut({ viewport, flow, ...sketch }: LayoutRequest): Drawing {
  if (sketch.lines.length > MAX_LINES_IN_LAYERS) return layOutInGrid(sketch, viewport);
  const ways = [RIGHTWARDS, DOWNWARDS].filter((way) => (flow ?? way.flow) === way.flow);
  if (sketch.lines.length > MAX_LINES_TO_COMPARE) return draw(sketch, ways[0], LAYER_GAP.max);
  const scale = ({ width, height }: Drawing) => Math.min(1, viewport.width / width, viewport.height / height);
  const [{ tight, direction }] = ways
    .map((way) => ({ tight: draw(sketch, way, LAYER_GAP.min), direction: way }))
    .sort((a, b) => scale(b.tight) - scale(a.tight));

  // Room to spare along the flow goes between the layers, where lines fan out.
  const spare = direction.size(viewport).height / scale(tight) - direction.size(tight).height;
  const layers = new Set(tight.boxes.map((box) => direction.point(box).y)).size;
  return draw(sketch, direction, Math.min(LAYER_GAP.max, LAYER_GAP.min + spare / Math.max(1, layers - 1)));
}

function draw({ boxes, lines }: Sketch, { flow, size, point, curve }: Direction, ranksep: number): Drawing {
  const back = backLinesOf(lines);
  // Rightwards a rank stands above its label, and a wide label would push the layers apart.
  const labelOf = ({ labelWidth = LABEL.width }: Line) =>
    size({ ...LABEL, width: flow === 'downwards' ? labelWidth : Math.min(labelWidth, LABEL.widest) });
  const edgeOf = (line: Line) =>
    back.has(line) ? { v: line.to, w: line.from, name: 'back' } : { v: line.from, w: line.to, name: 'forth' };

  const graph = new Graph<GraphLabel, NodeLabel, EdgeLabel>({ multigraph: true }).setGraph({
    ...SPACING,
    ranksep,
  });
  const edges = lines.map(edgeOf);
  for (const box of boxes) {
    const ports = Math.max(
      ...(['v', 'w'] as const).map((end) => edges.filter((edge) => edge[end] === box.id).length),
    );
    const { width, height } = size(box);
    graph.setNode(box.id, { width: Math.max(width, widthForPorts(ports)), height });
  }
  for (const line of lines) {
    graph.setEdge(edgeOf(line), {
      ...labelOf(line),
      labelpos: 'c',
      weight: Math.ceil(Math.sqrt(line.count)),
    });
  }
  layout(graph);

  const placed = new Map(
    boxes.map((box) => {
      const node = graph.node(box.id);
      return [box.id, { ...box, width: node.width, height: node.height, ...centreOf(node) }];
    }),
  );
  const layered = [...placed.values()];
  const tracks = new Map<Line, Track>();
  for (const line of lines.filter(({ from, to }) => from !== to)) {
    const edge = edgeOf(line);
    const placement = graph.edge(edge);
    const label = centreOf(placement);
    const route = { via: waypointsOf(placement.points!, label, layered), label, back: back.has(line) };
    tracks.set(line, { upper: placed.get(edge.v)!, lower: placed.get(edge.w)!, ...route });
  }

  function place(line: Line): PlacedLine {
    const track = tracks.get(line);
    if (track) {
      const path = pathOf(routeOf(track, [...tracks.values()], layered).map(point), curve);
      return { ...line, ...point(track.label), path };
    }
    const { points, labelEdge } = loopOf(placed.get(line.from)!);
    const label = { x: labelEdge.x + labelOf(line).width / 2, y: labelEdge.y };
    return { ...line, ...point(label), path: pathOf(points.map(point), curveBasis) };
  }

  const { width = 0, height = 0 } = graph.graph();
  return {
    ...size({ width, height }),
    flow,
    boxes: layered.map((box) => ({ ...box, ...size(box), ...point(box) })),
    lines: lines.map(place),
  };
}

function centreOf({ x = 0, y = 0 }: Partial<Point>): Point {
  return { x, y };
}

function pathOf(points: Point[], curve: CurveFactory): string {
  return curveThrough().curve(curve)(points.map(({ x, y }) => [x, y])) ?? '';
}

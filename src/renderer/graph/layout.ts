import { Graph, layout, type EdgeLabel, type GraphLabel, type NodeLabel } from '@dagrejs/dagre';
import { formatCompact } from '../format';
import type { Drawing, LayoutRequest, Sketch } from './drawing';

/** Beyond this, a second layout costs more waiting than its better fit is worth. */
const MAX_LINES_TO_COMPARE = 80;
/** Room beside a box for its loop and the loop's count. */
const LOOP_ROOM = { width: 36, height: 8 };

/** Lays the sketch out downwards or rightwards, whichever shows larger in the viewport. */
export function layOut({ viewport, ...sketch }: LayoutRequest): Drawing {
  const downwards = layOutTowards('TB', sketch);
  if (sketch.lines.length > MAX_LINES_TO_COMPARE) return downwards;
  const rightwards = layOutTowards('LR', sketch);
  const scale = ({ width, height }: Drawing) => Math.min(1, viewport.width / width, viewport.height / height);
  return scale(rightwards) > scale(downwards) ? rightwards : downwards;
}

function layOutTowards(rankdir: 'TB' | 'LR', { boxes, lines }: Sketch): Drawing {
  const graph = new Graph<GraphLabel, NodeLabel, EdgeLabel>();
  graph.setGraph({
    rankdir,
    nodesep: 28,
    edgesep: 14,
    ranksep: 30,
    marginx: 16,
    marginy: 16,
    acyclicer: 'greedy',
  });
  for (const { id, width, height, repeats } of boxes) {
    graph.setNode(id, { width, height });
    // Dagre only keeps the room free. The loop itself is drawn with its box.
    if (repeats) graph.setEdge(id, id, { ...LOOP_ROOM });
  }
  for (const { from, to, count } of lines) {
    const weight = Math.ceil(Math.log2(count + 1));
    graph.setEdge(from, to, { weight, labelpos: 'c', width: formatCompact(count).length * 7, height: 12 });
  }
  layout(graph);

  const { width = 0, height = 0 } = graph.graph();
  return {
    width,
    height,
    boxes: boxes.map((box) => {
      const { x = 0, y = 0 } = graph.node(box.id);
      return { ...box, x, y };
    }),
    lines: lines.map((line) => {
      const { x = 0, y = 0, points = [] } = graph.edge(line.from, line.to);
      return { ...line, x, y, points };
    }),
  };
}

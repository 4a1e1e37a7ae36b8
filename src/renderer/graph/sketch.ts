import type { Graph } from '../../shared/replies';
import { TEXT_LINE_HEIGHT, type Box, type Sketch } from './drawing';
import type { Excerpt } from './excerpt';
import { boxId, END, START } from './links';
import { nodeLabels } from './node-labels';
import { wrap } from './wrap';

/** That of `.graph-box` in graph.css. */
const FONT = '600 13px Inter, system-ui, sans-serif';

/** The boxes and lines of an excerpt, sized but not yet placed. */
export function sketchOf(graph: Graph, { nodes, links }: Excerpt): Sketch {
  const labelOf = nodeLabels(graph.nodes);
  const ruler = Object.assign(new OffscreenCanvas(0, 0).getContext('2d')!, { font: FONT });

  const boxes = nodes.map((node): Box => {
    const label = labelOf(node.type);
    const text = wrap(label);
    const width = Math.max(56, ...text.map((line) => Math.ceil(ruler.measureText(line).width))) + 18;
    return { id: boxId(node.type), label, text, node, width, height: 22 + text.length * TEXT_LINE_HEIGHT };
  });
  const mark = (id: string, label: string): Box => ({ id, label, text: [label], width: 50, height: 24 });
  if (links.some(({ from }) => from === START)) boxes.unshift(mark(START, 'Start'));
  if (links.some(({ to }) => to === END)) boxes.push(mark(END, 'End'));
  return { boxes, lines: links };
}

import type { Graph } from '../../shared/replies';
import { clip } from '../format';
import type { Box, Line, Sketch } from './drawing';
import { nodeLabels } from './node-labels';
import type { Excerpt } from './simplify';

const LABEL_LENGTH = 26;
const CHARACTER_WIDTH = 7.6;

/** The boxes and lines of an excerpt, sized but not yet placed. */
export function sketchOf(graph: Graph, { nodes, edges, starts, ends }: Excerpt): Sketch {
  const labelOf = nodeLabels(graph.nodes);
  const idOf = (type: string) => `type ${type}`;

  const boxes = nodes.map(({ type, count }): Box => {
    const label = clip(labelOf(type), LABEL_LENGTH);
    const width = Math.max(80, label.length * CHARACTER_WIDTH + 20);
    return { id: idOf(type), kind: 'type', type, label, count, width, height: 38 };
  });
  const mark = (kind: 'start' | 'end', label: string): Box => ({
    id: kind,
    kind,
    label,
    count: graph.cases,
    width: 56,
    height: 26,
  });
  if (starts.length) boxes.unshift(mark('start', 'Start'));
  if (ends.length) boxes.push(mark('end', 'End'));

  const lines: Line[] = [
    ...starts.map((node) => ({ from: 'start', to: idOf(node.type), count: node.starts, terminal: true })),
    ...edges.map(({ from, to, count }) => ({ from: idOf(from), to: idOf(to), count, terminal: false })),
    ...ends.map((node) => ({ from: idOf(node.type), to: 'end', count: node.ends, terminal: true })),
  ];
  return { boxes, lines };
}

import { activityNames, distinctNames, oneLine } from './names';
import type { Content, View } from './view';

/** pm4py's format. It has no escapes, and its reader trims names. */
export async function* writeDfg(view: View): Content {
  const { nodes, edges } = await view.graph();
  const names = distinctNames([...activityNames(nodes).values()].map((name) => oneLine(name).trim() || '_'));
  const indexes = new Map(nodes.map(({ type }, index) => [type, index]));
  const counted = (lines: string[]): string[] => [String(lines.length), ...lines];
  const marks = (side: 'starts' | 'ends'): string[] =>
    nodes.flatMap((node, index) => (node[side] > 0 ? [`${index}x${node[side]}`] : []));
  const lines = [
    ...counted(names),
    ...counted(marks('starts')),
    ...counted(marks('ends')),
    ...edges.map(({ from, to, count }) => `${indexes.get(from)}>${indexes.get(to)}x${count}`),
  ];
  yield `${lines.join('\n')}\n`;
}

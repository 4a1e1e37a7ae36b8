import type { Graph, GraphNode } from '../../../shared/replies';
import { TIMING_NAMES } from '../../../shared/durations';
import { activityNames } from './names';

export const START = 'start';
export const END = 'end';

/** Its id is made up, so that no name can pass for syntax or for a mark. */
export interface Box extends GraphNode {
  id: string;
}

export interface Arrow {
  from: string;
  to: string;
  count: number;
  meanSeconds?: number | null;
}

/** A graph as it is drawn, with its starts and ends as arrows. Boxes and arrows come most frequent first. */
export interface Drawing {
  boxes: Box[];
  arrows: Arrow[];
  caption: string[];
}

export const withCommas = (count: number): string => count.toLocaleString('en');
export const isMark = ({ from, to }: Arrow): boolean => from === START || to === END;

export function drawingOf(dataset: string, graph: Graph): Drawing {
  const { nodes, edges, timing, omitted, note } = graph;
  const names = activityNames(nodes);
  const boxes = nodes.map((node, index) => ({
    ...node,
    id: `n${index}`,
    label: names.get(node.type) ?? node.label,
    meanSeconds: timing === 'waiting' ? node.meanSeconds : null,
  }));
  const ids = new Map(boxes.map(({ type, id }) => [type, id]));
  const arrows: Arrow[] = [
    ...edges.map(({ from, to, count, meanSeconds }) => ({
      from: ids.get(from) ?? '',
      to: ids.get(to) ?? '',
      count,
      meanSeconds: timing === 'none' ? null : meanSeconds,
    })),
    ...boxes.flatMap(({ id, starts, ends }) => [
      { from: START, to: id, count: starts },
      { from: id, to: END, count: ends },
    ]),
  ];
  const caption = [
    `${dataset}: ${withCommas(graph.events)} events in ${withCommas(graph.cases)} cases.`,
    TIMING_NAMES[timing] && `Arrows show the count and the mean ${TIMING_NAMES[timing]}.`,
    timing === 'waiting' && 'Boxes show the count and the mean working time.',
    omitted > 0 && `${withCommas(omitted)} events with no case are left out.`,
    note,
  ];
  return {
    boxes,
    arrows: arrows.filter(({ count }) => count > 0).sort((a, b) => b.count - a.count),
    caption: caption.filter((line) => typeof line === 'string'),
  };
}

import type { Graph, GraphEdge } from '../../shared/replies';

export const START = 'start';
export const END = 'end';

/** Prefixed, so that no activity can be taken for a mark. */
export function boxId(type: string): string {
  return `type ${type}`;
}

/** A path of the map, between box ids. */
export interface Link {
  from: string;
  to: string;
  count: number;
  /** Absent on a link from the start mark or to the end mark. */
  edge?: GraphEdge;
}

/** A graph's relations, starts and ends, most frequent first. */
export function linksOf({ nodes, edges }: Pick<Graph, 'nodes' | 'edges'>): Link[] {
  const links: Link[] = [
    ...nodes.map(({ type, starts }) => ({ from: START, to: boxId(type), count: starts })),
    ...edges.map((edge) => ({ from: boxId(edge.from), to: boxId(edge.to), count: edge.count, edge })),
    ...nodes.map(({ type, ends }) => ({ from: boxId(type), to: END, count: ends })),
  ];
  return links.filter(({ count }) => count > 0).sort((a, b) => b.count - a.count);
}

import type { Graph, GraphEdge, GraphNode } from '../../shared/replies';

/** The part of a graph that is drawn. */
export interface Excerpt {
  nodes: GraphNode[];
  edges: GraphEdge[];
  /** The nodes that get a line from the start mark, and those that get one to the end mark. */
  starts: GraphNode[];
  ends: GraphNode[];
}

/** The most frequent types, and the relations among them in the order in which they earn a place. */
export interface Ranking {
  nodes: GraphNode[];
  edges: GraphEdge[];
  /** This many of the edges give each node its strongest way in and out. */
  backbone: number;
}

export function rankRelations(graph: Graph, typeLimit: number): Ranking {
  const nodes = graph.nodes.slice(0, typeLimit);
  const types = new Set(nodes.map(({ type }) => type));
  const among = graph.edges.filter(({ from, to }) => types.has(from) && types.has(to));
  const between = among.filter(({ from, to }) => from !== to);

  // By count alone, all the lines would go to the few busiest types and leave the others unattached.
  const backbone = new Set<GraphEdge>();
  for (const { type, starts, ends } of nodes) {
    const wayIn = between.find(({ to }) => to === type);
    const wayOut = between.find(({ from }) => from === type);
    if (wayIn && wayIn.count >= starts) backbone.add(wayIn);
    if (wayOut && wayOut.count >= ends) backbone.add(wayOut);
  }
  return { nodes, edges: [...new Set([...backbone, ...among])], backbone: backbone.size };
}

export function excerptOf({ nodes, edges: ranked, backbone }: Ranking, edgeLimit: number): Excerpt {
  const edges = ranked.slice(0, Math.max(edgeLimit, backbone));
  // A start or end line must be as strong as the strongest relation left out, or be the node's only line.
  const threshold = Math.max(1, ranked[edges.length]?.count ?? 0);
  const earns = (count: number, type: string, side: 'from' | 'to') =>
    count >= threshold || (count > 0 && !edges.some((edge) => edge[side] === type && edge.from !== edge.to));
  return {
    nodes,
    edges,
    starts: nodes.filter(({ type, starts }) => earns(starts, type, 'to')),
    ends: nodes.filter(({ type, ends }) => earns(ends, type, 'from')),
  };
}

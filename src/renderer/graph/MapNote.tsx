import type { ReactNode } from 'react';
import type { Graph } from '../../shared/replies';
import { formatShare, plural, sum } from '../format';
import type { Excerpt } from './excerpt';
import { linksOf } from './links';
import { isDuration, type Measure } from './measures';

interface Props {
  graph: Graph;
  excerpt: Excerpt;
  measure: Measure;
}

/** Says how much of the graph the map hides. */
export function MapNote({ graph, excerpt: { nodes, links, detail }, measure }: Props): ReactNode {
  const edges = links.flatMap(({ edge }) => edge ?? []);
  const exact = nodes.length === graph.nodes.length && links.length === linksOf(graph).length;
  return (
    <p className="view-note">
      Showing {nodes.length} of {plural(graph.nodes.length, 'activity')} ({shareOf(nodes, graph.nodes)} of
      events) and {edges.length} of {plural(graph.edges.length, 'path')}
      {graph.edges.length > 0 && ` (${shareOf(edges, graph.edges)} of steps)`}
      {exact ? ': the exact graph.' : '.'}
      {!exact &&
        detail.activities === 100 &&
        detail.paths === 100 &&
        ' No more can be drawn: filter to reach the rest.'}
      {isDuration(measure) && graph.timing === 'waiting' && ' Lines show waiting, boxes working.'}
    </p>
  );
}

function shareOf(shown: { count: number }[], all: { count: number }[]): string {
  const total = (items: typeof all) => sum(items, ({ count }) => count);
  return formatShare(total(shown), total(all));
}

import type { ReactNode } from 'react';
import type { Graph } from '../../shared/replies';
import { useReply } from '../api/use-reply';
import { NoEvents } from '../dataset/NoEvents';
import type { Selection } from '../dataset/selection';
import { Answer } from '../ui/Answer';

/** The selection's directly-follows graph, once it is there and has a node. */
export function GraphAnswer({
  dataset,
  query,
  children,
}: Selection & { children: (graph: Graph) => ReactNode }): ReactNode {
  return (
    <Answer query={useReply('dfg', dataset, { query })}>
      {(graph) =>
        graph.nodes.length ? children(graph) : <NoEvents dataset={dataset} partial={graph.partial} />
      }
    </Answer>
  );
}

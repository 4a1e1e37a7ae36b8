import type { ReactNode } from 'react';
import type { Graph } from '../../shared/replies';
import { useSelected } from '../api/use-reply';
import { NoEvents } from '../dataset/NoEvents';
import type { Selection } from '../dataset/selection';
import { Answer } from '../ui/Answer';

interface Props extends Selection {
  durations?: boolean;
  children: (graph: Graph) => ReactNode;
}

/** The selection's directly-follows graph, once it is there and has a node. */
export function GraphAnswer({ durations, children, ...selection }: Props): ReactNode {
  // Left out rather than false, so that all who need the plain graph share one answer.
  const reply = useSelected('dfg', selection, durations ? { durations } : {});
  return (
    <Answer query={reply}>
      {(graph) =>
        graph.nodes.length ? (
          <>
            {children(graph)}
            {graph.note && (
              <p className="view-note" role="note">
                {graph.note}
              </p>
            )}
          </>
        ) : (
          <NoEvents {...selection} partial={graph.partial} />
        )
      }
    </Answer>
  );
}

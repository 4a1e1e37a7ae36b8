import { useState, type ReactNode } from 'react';
import type { Graph } from '../../shared/replies';
import type { Selection } from '../dataset/selection';
import { formatShare, plural, sum } from '../format';
import { GraphAnswer } from '../graph/GraphAnswer';
import { Slider } from '../ui/Slider';
import { Empty } from '../ui/State';
import { RelationsChart } from './RelationsChart';

const DEFAULT_SHOWN = 15;
const MAX_SHOWN = 100;

export default function RelationsView(selection: Selection): ReactNode {
  return <GraphAnswer {...selection}>{(graph) => <Relations graph={graph} />}</GraphAnswer>;
}

function Relations({ graph }: { graph: Graph }): ReactNode {
  const [limit, setLimit] = useState(DEFAULT_SHOWN);
  if (graph.edges.length === 0) {
    return (
      <Empty title="No event follows another">No transaction has more than one of the selected events.</Empty>
    );
  }
  const shown = graph.edges.slice(0, limit);
  const steps = sum(graph.edges, ({ count }) => count);
  return (
    <>
      <div className="toolbar">
        <Slider
          label="Relations"
          min={1}
          max={Math.min(graph.edges.length, MAX_SHOWN)}
          value={shown.length}
          onChange={setLimit}
        />
      </div>
      <div className="scrolls column">
        <RelationsChart nodes={graph.nodes} edges={shown} steps={steps} />
      </div>
      <p className="view-note">
        How often one event directly follows another in a transaction. Showing {shown.length} of{' '}
        {plural(graph.edges.length, 'relation')}:{' '}
        {formatShare(
          sum(shown, ({ count }) => count),
          steps,
        )}{' '}
        of all steps.
      </p>
    </>
  );
}

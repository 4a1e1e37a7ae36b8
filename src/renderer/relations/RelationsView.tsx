import { useState, type ReactNode } from 'react';
import type { Graph } from '../../shared/replies';
import { caseNoun, type Selection } from '../dataset/selection';
import { formatShare, plural, sum } from '../format';
import { GraphAnswer } from '../graph/GraphAnswer';
import { Slider } from '../ui/Slider';
import { Empty } from '../ui/State';
import { RelationsChart } from './RelationsChart';

const DEFAULT_SHOWN = 15;
const MAX_SHOWN = 100;

export default function RelationsView(selection: Selection): ReactNode {
  return (
    <GraphAnswer {...selection}>{(graph) => <Relations graph={graph} selection={selection} />}</GraphAnswer>
  );
}

function Relations({ graph, selection }: { graph: Graph; selection: Selection }): ReactNode {
  const [limit, setLimit] = useState(DEFAULT_SHOWN);
  if (graph.edges.length === 0) {
    return (
      <Empty title="No event follows another">
        No {caseNoun(selection)} has more than one of the selected events.
      </Empty>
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
        <RelationsChart
          nodes={graph.nodes}
          edges={shown}
          steps={steps}
          filters={selection.dataset.keepsEvents}
        />
      </div>
      <p className="view-note">
        How often one event directly follows another in a {caseNoun(selection)}. Showing {shown.length} of{' '}
        {plural(graph.edges.length, 'relation')}:{' '}
        {formatShare(
          sum(shown, ({ count }) => count),
          steps,
        )}{' '}
        of all steps.{selection.dataset.keepsEvents && ' Click a bar for its cases.'}
      </p>
    </>
  );
}

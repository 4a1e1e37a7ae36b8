import type { ReactNode } from 'react';
import { isRelation, type GraphPart } from '../../shared/map';
import { useSelected } from '../api/use-reply';
import { NoEvents } from '../dataset/NoEvents';
import { caseNoun, type Selection } from '../dataset/selection';
import { formatShare, plural, sum } from '../format';
import { useViewParam, wholeNumberIn } from '../routes';
import { Answer } from '../ui/Answer';
import { Slider } from '../ui/Slider';
import { Empty } from '../ui/State';
import { RelationsChart } from './RelationsChart';

const DEFAULT_SHOWN = 15;
const MAX_SHOWN = 100;

export default function RelationsView(selection: Selection): ReactNode {
  return (
    <Answer query={useSelected('relations', selection, { limit: MAX_SHOWN })}>
      {(graph) =>
        graph.activities > 0 ? (
          <Relations graph={graph} selection={selection} />
        ) : (
          <NoEvents {...selection} partial={graph.partial} />
        )
      }
    </Answer>
  );
}

function Relations({ graph, selection }: { graph: GraphPart; selection: Selection }): ReactNode {
  const [limit, setLimit] = useViewParam('relations');
  const { steps, paths } = graph;
  if (paths === 0) {
    return (
      <Empty title="No event follows another">
        No {caseNoun(selection)} has more than one of the selected events.
      </Empty>
    );
  }
  const shown = graph.links.filter(isRelation).slice(0, wholeNumberIn(limit) || DEFAULT_SHOWN);
  return (
    <>
      <div className="toolbar">
        <Slider
          label="Relations"
          min={1}
          max={graph.links.length}
          value={shown.length}
          onChange={(next) => setLimit(String(next))}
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
        {plural(paths, 'relation')}:{' '}
        {formatShare(
          sum(shown, ({ count }) => count),
          steps,
        )}{' '}
        of all steps.{selection.dataset.keepsEvents && ' Click a bar for its cases.'}
        {graph.note && <span role="note"> {graph.note}</span>}
      </p>
    </>
  );
}

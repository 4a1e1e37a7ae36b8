import { useMemo, useRef, useState, type ReactNode } from 'react';
import type { Graph } from '../../shared/replies';
import type { Selection } from '../dataset/selection';
import { formatShare, plural, sum } from '../format';
import { Answer } from '../ui/Answer';
import { Slider } from '../ui/Slider';
import { GraphAnswer } from './GraphAnswer';
import { GraphCanvas } from './GraphCanvas';
import { NodeDetails } from './NodeDetails';
import { excerptOf, rankRelations } from './simplify';
import { sketchOf } from './sketch';
import { useDrawing } from './use-drawing';
import './graph.css';

const MAX = { types: 80, relations: 200 };
/** Room for the busiest loops and side paths, however many types are shown. */
const BEYOND_BACKBONE = 3;

/** As much as stays legible when fitted to the window. */
const initialLimits = () => (innerHeight < 700 ? { types: 7, relations: 11 } : { types: 12, relations: 18 });

export default function GraphView(selection: Selection): ReactNode {
  return <GraphAnswer {...selection}>{(graph) => <ProcessMap graph={graph} />}</GraphAnswer>;
}

function ProcessMap({ graph }: { graph: Graph }): ReactNode {
  const [typeLimit, setTypeLimit] = useState(initialLimits().types);
  const [edgeLimit, setEdgeLimit] = useState<number>();
  const [selectedType, setSelectedType] = useState<string>();
  const area = useRef<HTMLDivElement>(null);

  const ranking = useMemo(() => rankRelations(graph, typeLimit), [graph, typeLimit]);
  const relations = edgeLimit ?? Math.max(initialLimits().relations, ranking.backbone + BEYOND_BACKBONE);
  const excerpt = useMemo(() => excerptOf(ranking, relations), [ranking, relations]);
  const sketch = useMemo(() => sketchOf(graph, excerpt), [graph, excerpt]);
  const drawing = useDrawing(sketch, () => ({
    width: area.current?.clientWidth ?? innerWidth,
    height: area.current?.clientHeight ?? innerHeight,
  }));
  const { nodes, edges } = excerpt;
  const selected = graph.nodes.find(({ type }) => type === selectedType);

  return (
    <>
      <div className="toolbar">
        <Slider
          label="Types"
          min={1}
          max={Math.min(graph.nodes.length, MAX.types)}
          value={nodes.length}
          onChange={(limit) => {
            setTypeLimit(limit);
            setEdgeLimit(undefined);
          }}
        />
        <Slider
          label="Relations"
          min={ranking.backbone}
          max={Math.min(ranking.edges.length, MAX.relations)}
          value={edges.length}
          onChange={setEdgeLimit}
        />
        <span className="muted end ellipsis">
          Which event directly follows which, in {plural(graph.cases, 'transaction')}
        </span>
      </div>
      <div ref={area} className="with-panel">
        <Answer query={drawing}>
          {(placed) => (
            <GraphCanvas drawing={placed} selectedType={selected?.type} onSelect={setSelectedType} />
          )}
        </Answer>
        {selected && <NodeDetails graph={graph} node={selected} onSelect={setSelectedType} />}
      </div>
      <p className="view-note">
        Showing {nodes.length} of {plural(graph.nodes.length, 'type')} ({shareOf(nodes, graph.nodes)} of
        events) and {edges.length} of {plural(graph.edges.length, 'relation')}
        {graph.edges.length > 0 && ` (${shareOf(edges, graph.edges)} of steps)`}.
        {(edges.length < graph.edges.length || nodes.length < graph.nodes.length) &&
          ' The rest, and rare starts and ends, are hidden.'}
      </p>
    </>
  );
}

function shareOf(shown: { count: number }[], all: { count: number }[]): string {
  const total = (items: typeof all) => sum(items, ({ count }) => count);
  return formatShare(total(shown), total(all));
}

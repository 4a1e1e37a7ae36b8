import { useMemo, useRef, type ReactNode } from 'react';
import type { Graph } from '../../shared/replies';
import { caseNoun, type Selection } from '../dataset/selection';
import { plural } from '../format';
import { Answer } from '../ui/Answer';
import { Select } from '../ui/Select';
import { Slider } from '../ui/Slider';
import { useRemembered } from '../ui/use-remembered';
import { EdgeDetails } from './EdgeDetails';
import { excerptOf, type Detail } from './excerpt';
import { GraphAnswer } from './GraphAnswer';
import { GraphCanvas } from './GraphCanvas';
import { MapNote } from './MapNote';
import { measuresOf, needsEveryDuration, type Measure } from './measures';
import { NodeDetails } from './NodeDetails';
import { sketchOf } from './sketch';
import { useDrawing } from './use-drawing';
import { useMapChoice } from './use-map-choice';
import './graph.css';

/** As many activities as stay legible when fitted to the window. */
const legibleActivities = () => (innerHeight < 700 ? 8 : 12);

export default function GraphView(selection: Selection): ReactNode {
  const { name, keepsEvents } = selection.dataset;
  const [measure, setMeasure] = useRemembered<Measure>(`measure ${name}`, 'count');
  return (
    <GraphAnswer {...selection} durations={keepsEvents && needsEveryDuration(measure)}>
      {(graph) => <ProcessMap selection={selection} graph={graph} wanted={measure} onMeasure={setMeasure} />}
    </GraphAnswer>
  );
}

interface Props {
  selection: Selection;
  graph: Graph;
  wanted: Measure;
  onMeasure: (measure: Measure) => void;
}

function ProcessMap({ selection, graph, wanted, onMeasure }: Props): ReactNode {
  const { dataset } = selection;
  const [detail, setDetail] = useRemembered<Partial<Detail>>(`detail ${dataset.name}`, {});
  const [choice, choose] = useMapChoice(selection);
  const area = useRef<HTMLDivElement>(null);

  const measures = measuresOf(graph, dataset);
  const measure = measures.some(([offered]) => offered === wanted) ? wanted : 'count';
  const excerpt = useMemo(() => excerptOf(graph, detail, legibleActivities()), [graph, detail]);
  const sketch = useMemo(() => sketchOf(graph, excerpt), [graph, excerpt]);
  const drawing = useDrawing(sketch, () => ({
    width: area.current?.clientWidth ?? innerWidth,
    height: area.current?.clientHeight ?? innerHeight,
  }));
  const node = choice && 'type' in choice && graph.nodes.find(({ type }) => type === choice.type);
  const slider = (label: string, name: keyof Detail) => (
    <Slider
      label={label}
      min={0}
      max={100}
      unit="%"
      value={excerpt.detail[name]}
      onChange={(percent) => setDetail({ ...detail, [name]: percent })}
    />
  );

  return (
    <>
      <div className="toolbar">
        {slider('Activities', 'activities')}
        {slider('Paths', 'paths')}
        <Select
          inline
          label="Show"
          value={measure}
          options={measures}
          onChange={(next) => onMeasure(next as Measure)}
        />
        <output aria-label="Cases in the map">{plural(graph.cases, caseNoun(selection))}</output>
      </div>
      <div ref={area} className="with-panel">
        <Answer query={drawing}>
          {(placed) => <GraphCanvas drawing={placed} measure={measure} selected={choice} onSelect={choose} />}
        </Answer>
        {node && <NodeDetails selection={selection} graph={graph} node={node} onSelect={choose} />}
        {choice && 'before' in choice && (
          <EdgeDetails selection={selection} relation={choice} onClose={() => choose(undefined)} />
        )}
      </div>
      <MapNote graph={graph} excerpt={excerpt} measure={measure} />
    </>
  );
}

import { memo, type ReactNode } from 'react';
import { formatCompact } from '../format';
import type { Drawing, PlacedLine } from './drawing';
import { GraphBox, GraphMark } from './GraphBox';
import { GraphLine } from './GraphLine';
import { START } from './links';
import { isDuration, readerOf, type Measure } from './measures';

/** What was clicked: an activity, the start or end of cases at one, or a relation. All by type id. */
export type Target = { type: string; terminal?: 'starts' | 'ends' } | { from: string; to: string };

export interface ShapesProps {
  drawing: Drawing;
  measure: Measure;
  selected?: Target;
  onSelect: (target: Target | undefined) => void;
}

// Memoised, so that panning changes one attribute and no more.
export const Shapes = memo(function Shapes({ drawing, measure, selected, onSelect }: ShapesProps): ReactNode {
  const { boxes, lines } = drawing;
  const boxById = new Map(boxes.map((box) => [box.id, box]));
  const readNode = readerOf(
    boxes.flatMap(({ node }) => node ?? []),
    measure,
  );
  const busiestTerminal = isDuration(measure)
    ? 0
    : Math.max(0, ...lines.map(({ edge, count }) => (edge ? 0 : count)));
  const readEdge = readerOf(
    lines.flatMap(({ edge }) => edge ?? []),
    measure,
    busiestTerminal,
  );
  const focus =
    selected && 'type' in selected ? boxes.find(({ node }) => node?.type === selected.type)?.id : undefined;

  function drawLine(line: PlacedLine): ReactNode {
    const { edge } = line;
    const [from, to] = [boxById.get(line.from)!, boxById.get(line.to)!];
    const target: Target = edge
      ? { from: edge.from, to: edge.to }
      : { type: (from.node ?? to.node)!.type, terminal: line.from === START ? 'starts' : 'ends' };
    const chosen =
      edge && selected && 'from' in selected && selected.from === edge.from && selected.to === edge.to;
    return (
      <GraphLine
        key={JSON.stringify([line.from, line.to])}
        line={line}
        name={`${from.label} → ${to.label}`}
        reading={
          edge ? readEdge(edge) : { text: isDuration(measure) ? '' : formatCompact(line.count), weight: 0.1 }
        }
        highlighted={line.from === focus || line.to === focus}
        selected={Boolean(chosen)}
        onSelect={() => onSelect(target)}
      />
    );
  }

  return (
    <g className="graph-shapes" data-focused={focus !== undefined} data-durations={isDuration(measure)}>
      {boxes.map((box) => {
        const { id, node } = box;
        if (!node) return <GraphMark key={id} box={box} />;
        const select = () => onSelect({ type: node.type });
        return (
          <GraphBox key={id} box={box} reading={readNode(node)} selected={id === focus} onSelect={select} />
        );
      })}
      {lines.map(drawLine)}
    </g>
  );
});

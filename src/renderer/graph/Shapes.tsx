import { memo, type ReactNode } from 'react';
import { isDuration, isRelation, linkKey, PINNED, type MapLink, type Measure } from '../../shared/map';
import { boxesOf, boxId, END, lineKey, START, type Drawing } from './drawing';
import { GraphBox, GraphMark } from './GraphBox';
import { GraphLine } from './GraphLine';
import { readingOf, scaleOf } from './measures';
import { relationNames, type Relation } from './node-labels';
import type { MapReply } from './use-map';

/** What was clicked: an activity or a relation, by type ids. */
export type Target = { type: string } | Relation;

export function targetOf(link: MapLink): Target {
  return isRelation(link) ? { from: link.from, to: link.to } : { type: (link.from ?? link.to)! };
}

export interface ShapesProps {
  map: MapReply;
  /** It may lag behind the map, or hold more than it. */
  drawing: Drawing;
  measure: Measure;
  selected?: Target;
  onSelect: (target: Target | undefined) => void;
}

// Memoised, so that panning changes one attribute and no more.
export const Shapes = memo(function Shapes({
  map,
  drawing,
  measure,
  selected,
  onSelect,
}: ShapesProps): ReactNode {
  const { nodes, links, highlights } = map;
  const boxes = new Map(drawing.boxes.map((box) => [box.id, box]));
  const lines = new Map(drawing.lines.map((line) => [lineKey(line), line]));
  const [nodeWeight, linkWeight] = [scaleOf(nodes, measure), linkScaleOf(map, measure)];
  const nameOf = relationNames(nodes);
  const ranks = highlights.links.slice(0, PINNED).map(linkKey);
  const focus = selected && 'type' in selected && boxes.has(boxId(selected.type)) ? selected.type : undefined;
  const isRanked = (link: MapLink) => ranks.includes(linkKey(link));
  const touchesFocus = ({ from, to }: MapLink) => from === focus || to === focus;
  const unrouted = links.filter((link) => !lines.has(lineKey(boxesOf(link))));

  function hairlines(some: MapLink[]): string {
    const pathOf = (link: MapLink) => {
      const [from, to] = Object.values(boxesOf(link)).map((id) => boxes.get(id));
      return from && to
        ? `M${Math.round(from.x)} ${Math.round(from.y)}L${Math.round(to.x)} ${Math.round(to.y)}`
        : '';
    };
    return some.map(pathOf).join('');
  }

  function drawLine(link: MapLink): ReactNode {
    const line = lines.get(lineKey(boxesOf(link)));
    const key = linkKey(link);
    const terminal = !isRelation(link);
    return (
      line && (
        <GraphLine
          key={key}
          line={line}
          flow={drawing.flow}
          name={nameOf(link)}
          terminal={terminal}
          reading={readingOf(link, measure)}
          weight={terminal ? 0.1 : linkWeight(link)}
          rank={ranks.indexOf(key) + 1}
          highlighted={touchesFocus(link)}
          selected={!!selected && 'from' in selected && linkKey(selected) === key}
          onSelect={() => onSelect(targetOf(link))}
        />
      )
    );
  }

  return (
    <g className="graph-shapes" data-focused={focus !== undefined} data-durations={isDuration(measure)}>
      <path className="hairlines" d={hairlines(unrouted)} />
      <path className="hairlines focused" d={hairlines(unrouted.filter(touchesFocus))} />
      {[START, END].map((id) => boxes.has(id) && <GraphMark key={id} box={boxes.get(id)!} />)}
      {nodes.map((node) => {
        const box = boxes.get(boxId(node.type));
        return (
          box && (
            <GraphBox
              key={box.id}
              box={box}
              reading={readingOf(node, measure)}
              weight={nodeWeight(node)}
              selected={node.type === focus}
              onSelect={() => onSelect({ type: node.type })}
            />
          )
        );
      })}
      {/* The ranked ones come last, so that no line crosses their labels. */}
      {[...links.filter((link) => !isRanked(link)), ...links.filter(isRanked)].map(drawLine)}
    </g>
  );
});

/** The first highlight sets the scale, so that one rare and slow path does not make all others look quick. */
function linkScaleOf({ links, highlights }: MapReply, measure: Measure): (link: MapLink) => number {
  if (highlights.links.length > 0) return scaleOf(highlights.links, measure);
  return scaleOf(measure === 'share' ? links.filter(isRelation) : links, measure);
}

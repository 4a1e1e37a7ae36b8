import { linkKey, PINNED, type MapLink } from '../../shared/map';
import {
  boxesOf,
  boxId,
  END,
  LINES_IN_GRID,
  MAX_LINES_IN_LAYERS,
  START,
  TEXT_LINE_HEIGHT,
  type Box,
  type Sketch,
} from './drawing';
import { nodeLabels } from './node-labels';
import type { MapReply } from './use-map';
import { wrap } from './wrap';

/** That of `.graph-box` in graph.css. */
const FONT = '600 13px Inter, system-ui, sans-serif';
/** More would take long to route, and their labels could not be read. The rest are drawn as hairlines. */
const ROUTED_LINES = { inAll: 160, beyondBackbone: 60 };

const LABEL_WIDTHS = { change: 54, ranked: 96 };

function routedLinks({ links, backbone }: MapReply): MapLink[] {
  return links.slice(0, Math.max(ROUTED_LINES.inAll, backbone + ROUTED_LINES.beyondBackbone));
}

export function hairlinesOf(map: MapReply): number {
  const routed = routedLinks(map).length;
  return map.links.length - (routed > MAX_LINES_IN_LAYERS ? LINES_IN_GRID : routed);
}

/** The boxes and lines of a map, sized but not yet placed. */
export function sketchOf(map: MapReply): Sketch {
  const { nodes, links } = map;
  const labelOf = nodeLabels(nodes);
  const ruler = Object.assign(new OffscreenCanvas(0, 0).getContext('2d')!, { font: FONT });

  const boxes = nodes.map(({ type }): Box => {
    const label = labelOf(type);
    const text = wrap(label);
    const width = Math.max(56, ...text.map((line) => Math.ceil(ruler.measureText(line).width))) + 18;
    return { id: boxId(type), label, text, width, height: 22 + text.length * TEXT_LINE_HEIGHT };
  });
  const mark = (id: string, label: string): Box => ({ id, label, text: [label], width: 50, height: 24 });
  if (links.some(({ from }) => from === null)) boxes.unshift(mark(START, 'Start'));
  if (links.some(({ to }) => to === null)) boxes.push(mark(END, 'End'));
  const ranked = new Set(map.highlights.links.slice(0, PINNED).map(linkKey));
  const lines = routedLinks(map).map((link) => ({
    ...boxesOf(link),
    labelWidth: ranked.has(linkKey(link)) ? LABEL_WIDTHS.ranked : link.before && LABEL_WIDTHS.change,
    count: link.count + (link.before?.count ?? 0),
  }));
  return { boxes, lines };
}

// The part of a graph that the map draws.
import type { ChartReplies } from '../../../../shared/charts';
import { linkKey, type GraphPart, type MapLink } from '../../../../shared/map';
import { weigherOf } from './whole-graph';
import { backboneOf, rankActivities } from './simplify';

/** Room for the busiest loops and side paths, before the user has moved the slider. */
const BEYOND_BACKBONE = { least: 5, share: 0.2 };
/** A map with this few paths opens with all of them. */
const FEW_PATHS = 24;
/** A slider over more items than this starts slowly, so that its first steps still add one at a time. */
const EVEN_SLIDER = 40;
/** A map that cannot open whole stops short of `legible` once it hides only this share of the events. */
const NEGLIGIBLE = 0.002;
/** An earlier choice stands while it shows this much of what a fresh one would. */
const STILL_GOOD = 0.9;

export type Excerpt = Pick<ChartReplies['map'], 'nodes' | 'links' | 'detail' | 'backbone' | 'exact'>;

export interface Wanted {
  activities?: number;
  paths?: number;
  legible: number;
  /** These come early, and show until the user moves a slider. */
  pinned?: MapLink[];
  keep?: [from: string | null, to: string | null][];
}

export function excerptOf(graph: GraphPart, wanted: Wanted): Excerpt {
  const { legible, pinned = [] } = wanted;
  const weigh = weigherOf(graph);
  const types = graph.nodes.map(({ type }) => type);
  const pinnedTypes = pinned.flatMap(({ from, to }) => [from ?? [], to ?? []].flat());
  const leading = Math.max(1, legible - new Set(pinnedTypes).size);
  const order = [...new Set([...types.slice(0, leading), ...pinnedTypes, ...types])];

  const groups = rankActivities(order, graph.links, weigh);
  const shown = new Set<string>();
  const showUntil = (isEnough: () => boolean): void => {
    for (let next; !isEnough() && !(next = groups.next()).done;)
      for (const type of next.value) shown.add(type);
  };
  showUntil(() => shown.size > 0);
  const mainLine = shown.size;
  const hidden = (): number =>
    graph.nodes.reduce((sum, node) => sum + (shown.has(node.type) ? 0 : weigh(node)), 0);
  const negligible =
    types.length > legible ? NEGLIGIBLE * graph.nodes.reduce((sum, node) => sum + weigh(node), 0) : -1;
  if (wanted.activities === undefined) {
    showUntil(
      () => (shown.size >= legible || hidden() <= negligible) && pinnedTypes.every((type) => shown.has(type)),
    );
  }
  const activities = slide(mainLine, types.length, wanted.activities, shown.size);
  showUntil(() => shown.size >= activities.count);

  const isAmong = ({ from, to }: MapLink): boolean =>
    (from === null || shown.has(from)) && (to === null || shown.has(to));
  const among = graph.links.filter(isAmong);
  const backbone = backboneOf(among, weigh);
  const first = new Set([...backbone, ...pinned.filter(isAmong)]);
  const spare = Math.max(BEYOND_BACKBONE.least, Math.floor(backbone.size * BEYOND_BACKBONE.share));
  const usual = among.length <= FEW_PATHS ? among.length : Math.max(first.size, backbone.size + spare);
  const paths = slide(backbone.size, among.length, wanted.paths, usual);
  const links = [...first, ...among.filter((link) => !first.has(link))].slice(0, paths.count);

  const fresh = { nodes: graph.nodes.filter(({ type }) => shown.has(type)), links, backbone: backbone.size };
  const chosen = (wanted.keep && stillGood(graph, wanted.keep, fresh, pinned.filter(isAmong))) ?? fresh;
  return {
    ...chosen,
    detail: { activities: activities.percent, paths: paths.percent },
    exact: chosen.nodes.length === types.length && chosen.links.length === graph.links.length,
  };
}

/** The count at `percent` between `least` and `most`. Without one it is `usual`, with the nearest percent. */
function slide(least: number, most: number, percent: number | undefined, usual: number) {
  const span = most - least;
  if (span <= 0) return { percent: percent ?? 100, count: most };
  const power = Math.max(1, Math.log(span) / Math.log(EVEN_SLIDER));
  if (percent !== undefined) return { percent, count: least + Math.floor(span * (percent / 100) ** power) };
  if (usual >= most) return { percent: 100, count: most };
  return { percent: Math.min(99, Math.ceil(100 * ((usual - least) / span) ** (1 / power))), count: usual };
}

type Choice = Pick<Excerpt, 'nodes' | 'links' | 'backbone'>;

/** While data arrives, near ties would otherwise swap places on the map with every answer. */
function stillGood(
  graph: GraphPart,
  keep: NonNullable<Wanted['keep']>,
  fresh: Choice,
  pinned: MapLink[],
): Choice | undefined {
  const types = new Set(keep.flat());
  const keys = new Set(keep.map(([from, to]) => linkKey({ from, to })));
  const kept = graph.links.filter(
    (link) => types.has(link.from) && types.has(link.to) && keys.has(linkKey(link)),
  );
  const nodes = graph.nodes.filter(({ type }) => types.has(type));
  const weigh = weigherOf(graph);
  const holdsUp = (old: MapLink[] | Choice['nodes'], now: typeof old): boolean => {
    const [was, is] = [old, now].map((items) => items.map(weigh).reduce((sum, weight) => sum + weight, 0));
    return old.length >= now.length && was >= is * STILL_GOOD;
  };
  const isConnected = (end: 'from' | 'to'): boolean => {
    const linked = new Set(kept.flatMap((link) => (link.from === link.to ? [] : [link[end]])));
    return nodes.every(({ type }) => linked.has(type));
  };
  const isGood =
    holdsUp(nodes, fresh.nodes) &&
    holdsUp(kept, fresh.links) &&
    isConnected('from') &&
    isConnected('to') &&
    pinned.every((link) => kept.includes(link) || !fresh.links.includes(link));
  if (!isGood) return undefined;
  const backbone = backboneOf(kept, weigh);
  return { nodes, links: [...new Set([...backbone, ...kept])], backbone: backbone.size };
}

import type { Graph, GraphNode } from '../../shared/replies';
import { boxId, linksOf, type Link } from './links';
import { rankActivities, rankPaths } from './simplify';

/** More would take too long to lay out, and could not be read. */
export const MOST = { activities: 120, paths: 400 };
/** Room for the busiest loops and side paths, before the user has moved the slider. */
const BEYOND_BACKBONE = 5;
/** A map with this few paths opens with all of them. */
const FEW_PATHS = 24;

/** The sliders, from 0 to 100. */
export interface Detail {
  activities: number;
  paths: number;
}

/** The part of a graph that is drawn. */
export interface Excerpt {
  nodes: GraphNode[];
  links: Link[];
  detail: Detail;
}

/** A slider that is not in `wanted` is set so that about `legible` activities show, with their main paths. */
export function excerptOf(
  graph: Pick<Graph, 'nodes' | 'edges'>,
  wanted: Partial<Detail>,
  legible: number,
): Excerpt {
  const allLinks = linksOf(graph);
  const groups = rankActivities(graph.nodes, allLinks, MOST.activities);
  // The group that passes the limit is included: it may be the process's whole main line.
  let total = 0;
  const legibleGroups = groups.findIndex((group) => (total += group.length) >= legible) + 1 || groups.length;
  const activities = slide(1, groups.length, wanted.activities, legibleGroups);
  const shown = new Set(groups.slice(0, activities.count).flat());

  const { links, backbone } = rankPaths(shown, allLinks);
  const most = Math.max(backbone, Math.min(links.length, MOST.paths));
  const paths = slide(backbone, most, wanted.paths, most <= FEW_PATHS ? most : backbone + BEYOND_BACKBONE);
  return {
    nodes: graph.nodes.filter(({ type }) => shown.has(boxId(type))),
    links: links.slice(0, paths.count),
    detail: { activities: activities.percent, paths: paths.percent },
  };
}

/** The count at `percent` between `least` and `most`. Without one, the percent nearest to `initial`. */
function slide(least: number, most: number, percent: number | undefined, initial: number) {
  const span = most - least;
  percent ??= span > 0 ? Math.min(100, Math.max(0, Math.ceil((100 * (initial - least)) / span))) : 100;
  return { percent, count: least + Math.floor((span * percent) / 100) };
}

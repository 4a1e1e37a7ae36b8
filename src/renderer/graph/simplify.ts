// What the sliders hide. Nothing is recounted or reconnected, and every activity that is shown stays on a
// shown way from the start to the end.
import type { GraphNode } from '../../shared/replies';
import { boxId, END, START, type Link } from './links';

/** Which way a search follows links. */
interface Direction {
  near: 'from' | 'to';
  far: 'from' | 'to';
}
const FORWARDS: Direction = { near: 'from', far: 'to' };
const BACKWARDS: Direction = { near: 'to', far: 'from' };

/**
 * Box ids in the order in which they appear. Each group is the most frequent activity not yet shown, with
 * those that it needs to be connected. It stops once `limit` activities are shown.
 */
export function rankActivities(
  nodes: readonly GraphNode[],
  links: readonly Link[],
  limit: number,
): string[][] {
  const known = new Set([START, END, ...nodes.map(({ type }) => boxId(type))]);
  const usable = links.filter(({ from, to }) => known.has(from) && known.has(to));
  const searches = [BACKWARDS, FORWARDS].map((direction) => wayFinder(usable, direction));
  const shown = new Set<string>();
  const groups: string[][] = [];
  for (const id of nodes.map(({ type }) => boxId(type))) {
    if (shown.size >= limit) break;
    if (shown.has(id)) continue;
    const group = new Set(searches.flatMap((search) => search(id, shown)));
    for (const member of group) shown.add(member);
    groups.push([...group]);
  }
  return groups;
}

/** Finds the hidden boxes on the busiest way from `origin` to a mark or a shown box (Dijkstra). */
function wayFinder(links: readonly Link[], { near, far }: Direction) {
  const linksAt = new Map<string, Link[]>();
  for (const link of links)
    (linksAt.get(link[near]) ?? linksAt.set(link[near], []).get(link[near])!).push(link);

  return (origin: string, shown: ReadonlySet<string>): string[] => {
    const frontier = new Map([[origin, { cost: 0, via: [] as string[] }]]);
    const settled = new Set<string>();
    while (frontier.size) {
      const [id, { cost, via }] = [...frontier].reduce((a, b) => (b[1].cost < a[1].cost ? b : a));
      if (id === START || id === END || shown.has(id)) return via;
      frontier.delete(id);
      settled.add(id);
      for (const link of linksAt.get(id) ?? []) {
        const next = { cost: cost + 1 / link.count, via: [...via, id] };
        if (!settled.has(link[far]) && next.cost < (frontier.get(link[far])?.cost ?? Infinity))
          frontier.set(link[far], next);
      }
    }
    // Counters under a time window can hold an activity without the start or end of its cases.
    return [origin];
  };
}

export interface RankedPaths {
  /** The links among the shown activities, in the order in which they appear. */
  links: Link[];
  /** This many of them are needed to keep the map connected. */
  backbone: number;
}

export function rankPaths(shown: ReadonlySet<string>, links: readonly Link[]): RankedPaths {
  const among = links.filter(
    ({ from, to }) => (from === START || shown.has(from)) && (to === END || shown.has(to)),
  );
  const backbone = new Set([...busiestTree(among, START, FORWARDS), ...busiestTree(among, END, BACKWARDS)]);
  return { links: [...new Set([...backbone, ...among])], backbone: backbone.size };
}

/** Grows from `root` by the busiest link that reaches a new box. `links` come busiest first. */
function busiestTree(links: readonly Link[], root: string, { near, far }: Direction): Link[] {
  const reached = new Set([root]);
  const tree: Link[] = [];
  for (;;) {
    const next = links.find((link) => reached.has(link[near]) && !reached.has(link[far]));
    if (!next) return tree;
    reached.add(next[far]);
    tree.push(next);
  }
}

// What the sliders hide. Nothing is recounted or reconnected, and every activity that is shown stays on a
// shown way from the start to the end.
import type { MapLink, Measured } from '../../../../shared/map';

/** Which way a search follows links. It ends at null, which is the start or the end. */
interface Direction {
  near: 'from' | 'to';
  far: 'from' | 'to';
}
const FORWARDS: Direction = { near: 'from', far: 'to' };
const BACKWARDS: Direction = { near: 'to', far: 'from' };

export type Weigh = (item: Measured) => number;

function linksBy(links: readonly MapLink[], end: 'from' | 'to'): Map<string | null, MapLink[]> {
  const grouped = new Map<string | null, MapLink[]>();
  for (const link of links) if (!grouped.get(link[end])?.push(link)) grouped.set(link[end], [link]);
  return grouped;
}

/** Groups of types in the order in which they appear: the next of `order`, with those that connect it. */
export function* rankActivities(
  order: string[],
  links: readonly MapLink[],
  weigh: Weigh,
): Generator<string[]> {
  const searches = [BACKWARDS, FORWARDS].map((direction) => wayFinder(links, direction, weigh));
  const shown = new Set<string>();
  for (const type of order) {
    if (shown.has(type)) continue;
    const group = new Set(searches.flatMap((search) => search(type, shown)));
    for (const member of group) shown.add(member);
    yield [...group];
  }
}

/** Finds the hidden types on the busiest way from `origin` to a mark or a shown type (Dijkstra). */
function wayFinder(links: readonly MapLink[], { near, far }: Direction, weigh: Weigh) {
  const linksAt = linksBy(links, near);
  return (origin: string, shown: ReadonlySet<string>): string[] => {
    const frontier = new Map<string | null, { cost: number; via: string[] }>([
      [origin, { cost: 0, via: [] }],
    ]);
    const settled = new Set<string | null>();
    while (frontier.size) {
      const [type, { cost, via }] = takeLeast(frontier, (way) => way.cost);
      if (type === null || shown.has(type)) return via;
      settled.add(type);
      const onward = [...via, type];
      for (const link of linksAt.get(type) ?? []) {
        const next = cost + 1 / weigh(link);
        if (!settled.has(link[far]) && next < (frontier.get(link[far])?.cost ?? Infinity))
          frontier.set(link[far], { cost: next, via: onward });
      }
    }
    // Counters under a time window can hold an activity without the start or end of its cases.
    return [origin];
  };
}

function takeLeast<K, V>(map: Map<K, V>, costOf: (value: V) => number): [K, V] {
  let least: [K, V] | undefined;
  for (const entry of map) if (!least || costOf(entry[1]) < costOf(least[1])) least = entry;
  map.delete(least![0]);
  return least!;
}

/** The busiest of `links` that put every type on a way from the start to the end. */
export function backboneOf(links: readonly MapLink[], weigh: Weigh): Set<MapLink> {
  const backbone = new Set(
    [FORWARDS, BACKWARDS].flatMap((direction) => busiestTree(links, direction, weigh)),
  );
  const [leaving, arriving] = [linksBy([...backbone], 'from'), linksBy([...backbone], 'to')];
  function reachesMark(origin: string | null, linksAt: typeof leaving, far: Direction['far']): boolean {
    const reached = new Set([origin]);
    for (const type of reached) {
      if (reached.has(null)) return true;
      for (const link of linksAt.get(type) ?? []) if (backbone.has(link)) reached.add(link[far]);
    }
    return false;
  }
  const leads = (link: MapLink, rivals: MapLink[] = []): boolean =>
    rivals.every((rival) => weigh(rival) <= weigh(link));
  // Each tree holds links that the other makes needless, above all from the start and to the end. The main way
  // into or out of a type stays, though a rare detour would do.
  for (const link of [...backbone].sort((a, b) => weigh(a) - weigh(b))) {
    if (leads(link, leaving.get(link.from)) || leads(link, arriving.get(link.to))) continue;
    backbone.delete(link);
    if (!reachesMark(link.from, leaving, 'to') || !reachesMark(link.to, arriving, 'from')) backbone.add(link);
  }
  return backbone;
}

/** Grows from a mark by the busiest link that reaches a new type (Prim). */
function busiestTree(links: readonly MapLink[], { near, far }: Direction, weigh: Weigh): MapLink[] {
  const linksAt = linksBy(links, near);
  const reached = new Set<string | null>([null]);
  const frontier = new Map<string | null, MapLink>();
  const tree: MapLink[] = [];
  for (const type of reached) {
    for (const link of linksAt.get(type) ?? []) {
      const known = frontier.get(link[far]);
      if (!reached.has(link[far]) && (!known || weigh(link) > weigh(known))) frontier.set(link[far], link);
    }
    if (frontier.size === 0) break;
    const [next, link] = takeLeast(frontier, (each) => -weigh(each));
    reached.add(next);
    tree.push(link);
  }
  return tree;
}

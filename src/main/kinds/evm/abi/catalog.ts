import { randomUUID } from 'node:crypto';
import { builtInEvents, tokenEvents, type StoredAbi } from './definition';
import { Layout, type Decoded } from './layout';
import { leavesOf, type Leaf } from './leaves';

/** A dataset's ABIs with the built-in ones. */
export class AbiCatalog {
  /** Tells what was derived under these ABIs from what was derived under others. */
  readonly id = randomUUID();
  /** By first topic in plain hex, in the order in which they are tried. */
  readonly layouts = new Map<string, Layout[]>();
  readonly labels = new Map<string, string>();
  /** By the name of their query field. */
  readonly leaves = new Map<string, Leaf[]>();

  constructor(abis: StoredAbi[]) {
    const addAll = (some: StoredAbi[]): void => {
      for (const abi of some) for (const event of abi.events) this.add(new Layout(event, abi));
    };
    addAll(abis.filter(({ addresses }) => addresses.length > 0));
    for (const event of tokenEvents()) this.add(new Layout(event));
    addAll(abis.filter(({ addresses }) => addresses.length === 0));
    for (const event of builtInEvents()) this.add(new Layout(event));
  }

  private add(layout: Layout): void {
    const { topic, name } = layout.event;
    const earlier = this.layouts.get(topic) ?? [];
    if (earlier.some((other) => other.hides(layout))) return;
    earlier.push(layout);
    this.layouts.set(topic, earlier);
    this.labels.set(topic, name);
    for (const leaf of leavesOf(layout)) {
      const field = `arg.${leaf.path}`;
      if (!this.leaves.get(field)?.push(leaf)) this.leaves.set(field, [leaf]);
    }
  }

  /** The layouts that are tried before this one, and could fit the same event. */
  rivalsOf(layout: Layout): Layout[] {
    const all = this.layouts.get(layout.event.topic) ?? [];
    return all.slice(0, all.indexOf(layout)).filter((other) => other.mayCompete(layout));
  }

  /** The first layout that fits all that this one fits. It may be this one. */
  standInFor(layout: Layout): Layout | undefined {
    return this.layouts.get(layout.event.topic)?.find((other) => other.hides(layout));
  }

  decode(address: string | null, topics: Buffer[], data: Buffer | null): Decoded | undefined {
    for (const layout of this.layouts.get(topics[0]?.toString('hex')) ?? []) {
      const decoded = layout.decode(address, topics, data);
      if (decoded) return decoded;
    }
    return undefined;
  }
}

const catalogs = new WeakMap<StoredAbi[], AbiCatalog>();

export function catalogOf(abis: StoredAbi[]): AbiCatalog {
  const catalog = catalogs.get(abis) ?? new AbiCatalog(abis);
  catalogs.set(abis, catalog);
  return catalog;
}

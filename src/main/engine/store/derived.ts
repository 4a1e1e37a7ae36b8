import type { Storage } from './storage';

let isDeriving = false;

/** Caches a whole column, unless it is read only to derive something that stands in for it. */
export function rememberColumn<T extends object>(storage: Storage, key: number, column: T, bytes: number): T {
  return isDeriving ? column : storage.remember(key, column, bytes);
}

/** One value for each segment or column, worked out from it and kept in the cache. */
export class Derived<Owner extends object, T extends { byteLength: number }> {
  private readonly keys = new WeakMap<Owner, number>();

  peek(storage: Storage, owner: Owner): T | undefined {
    const key = this.keys.get(owner);
    return key === undefined ? undefined : storage.cached<T>(key);
  }

  /** What `make` returns must not be on loan. */
  get(storage: Storage, owner: Owner, make: () => T): T {
    const known = this.peek(storage, owner);
    if (known) return known;
    const key = this.keys.get(owner) ?? storage.reserveKeys();
    this.keys.set(owner, key);
    const before = isDeriving;
    isDeriving = true;
    try {
      const value = make();
      return storage.remember(key, value, value.byteLength);
    } finally {
      isDeriving = before;
    }
  }
}

/** One for each name, such as that of a zone. */
export function derivedByName<Owner extends object, T extends { byteLength: number }>(): (
  name: string,
) => Derived<Owner, T> {
  const all = new Map<string, Derived<Owner, T>>();
  return (name) => all.get(name) ?? all.set(name, new Derived()).get(name)!;
}

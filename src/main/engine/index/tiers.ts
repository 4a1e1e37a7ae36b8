const MERGE_WIDTH = 4;

/** The first items, as many as fit in `capacity`, and at least one. */
export function takeWhatFits<T>(items: readonly T[], sizeOf: (item: T) => number, capacity: number): T[] {
  let total = 0;
  const count = items.findIndex((item, at) => (total += sizeOf(item)) > capacity && at > 0);
  return items.slice(0, count < 0 ? undefined : count);
}

/**
 * Small items worth merging into one, or none. No item is more than half of the result, so each rewrite at
 * least doubles what holds a row, and a row is rewritten only log(n) times. `thorough` merges all that fits.
 */
export function pickTier<T>(
  items: readonly T[],
  sizeOf: (item: T) => number,
  capacity: number,
  thorough: boolean,
): T[] {
  const tier = takeWhatFits(
    items.toSorted((a, b) => sizeOf(a) - sizeOf(b)),
    sizeOf,
    capacity,
  );
  if (thorough) return tier.length > 1 ? tier : [];
  let total = tier.reduce((sum, item) => sum + sizeOf(item), 0);
  while (tier.length >= MERGE_WIDTH) {
    const largest = sizeOf(tier[tier.length - 1]);
    if (largest * 2 <= total) return tier;
    total -= largest;
    tier.pop();
  }
  return [];
}

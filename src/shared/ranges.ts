/** Whole numbers from the first to the second, both included. */
export type Range = [from: number, to: number];

/** Lists of ranges are kept sorted, with none touching the next. */
export function unite(ranges: readonly Range[]): Range[] {
  const united: Range[] = [];
  for (const [from, to] of ranges.toSorted((a, b) => a[0] - b[0])) extend(united, from, to);
  return united;
}

/** Adds a range that starts no earlier than the last one does. */
export function extend(ranges: Range[], from: number, to = from): void {
  const last = ranges.at(-1);
  if (last && from <= last[1] + 1) last[1] = Math.max(last[1], to);
  else if (from <= to) ranges.push([from, to]);
}

export function subtract(ranges: readonly Range[], holes: readonly Range[]): Range[] {
  const rest: Range[] = [];
  for (const [from, to] of ranges) {
    let start = from;
    for (let i = firstReaching(holes, from); i < holes.length && holes[i][0] <= to; i++) {
      if (holes[i][0] > start) rest.push([start, holes[i][0] - 1]);
      start = holes[i][1] + 1;
    }
    if (start <= to) rest.push([start, to]);
  }
  return rest;
}

export function intersect(a: readonly Range[], b: readonly Range[]): Range[] {
  return subtract(a, subtract(a, b));
}

export function includes(ranges: readonly Range[], value: number): boolean {
  const index = firstReaching(ranges, value);
  return index < ranges.length && ranges[index][0] <= value;
}

export function sizeOf(ranges: readonly Range[]): number {
  return ranges.reduce((size, [from, to]) => size + to - from + 1, 0);
}

/** The first index below `length` at which `holds` turns true and stays so, or `length`. */
export function firstWhere(length: number, holds: (index: number) => boolean): number {
  let low = 0;
  let high = length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (holds(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}

function firstReaching(ranges: readonly Range[], value: number): number {
  return firstWhere(ranges.length, (index) => ranges[index][1] >= value);
}

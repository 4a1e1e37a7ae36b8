// 32-bit MurmurHash3, here because a call into a library costs more than hashing 32 bytes. Dictionaries
// are sorted by it on disk, so it is part of the segment format.

export function mix(hash: number): number {
  hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
  hash = Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35);
  return (hash ^ (hash >>> 16)) >>> 0;
}

function scramble(word: number): number {
  word = Math.imul(word, 0xcc9e2d51);
  return Math.imul((word << 15) | (word >>> 17), 0x1b873593);
}

export function fingerprint(bytes: Uint8Array, start = 0, end = bytes.length): number {
  let hash = 0;
  let at = start;
  for (; at + 4 <= end; at += 4) {
    hash ^= scramble(bytes[at] | (bytes[at + 1] << 8) | (bytes[at + 2] << 16) | (bytes[at + 3] << 24));
    hash = (Math.imul((hash << 13) | (hash >>> 19), 5) + 0xe6546b64) | 0;
  }
  let rest = 0;
  for (let shift = 0; at < end; at++, shift += 8) rest |= bytes[at] << shift;
  return mix(hash ^ scramble(rest) ^ (end - start));
}

const RADIX_BITS = 11;
const RADIX_MASK = (1 << RADIX_BITS) - 1;
const starts = new Uint32Array(RADIX_MASK + 2);

/** Sorts fingerprints together with a payload each. The arguments are overwritten. */
export function sortByFingerprint(prints: Uint32Array, payloads: Uint32Array): [Uint32Array, Uint32Array] {
  let nextPrints: Uint32Array = new Uint32Array(prints.length);
  let nextPayloads: Uint32Array = new Uint32Array(prints.length);
  for (let shift = 0; shift < 32; shift += RADIX_BITS) {
    starts.fill(0);
    for (let i = 0; i < prints.length; i++) starts[((prints[i] >>> shift) & RADIX_MASK) + 1]++;
    for (let digit = 1; digit <= RADIX_MASK; digit++) starts[digit] += starts[digit - 1];
    for (let i = 0; i < prints.length; i++) {
      const to = starts[(prints[i] >>> shift) & RADIX_MASK]++;
      nextPrints[to] = prints[i];
      nextPayloads[to] = payloads[i];
    }
    [prints, nextPrints, payloads, nextPayloads] = [nextPrints, prints, nextPayloads, payloads];
  }
  return [prints, payloads];
}

/** Every `step`-th value: with these in memory, a sorted column is searched in one page. */
export function fencesOf(sorted: Uint32Array, step: number): Uint32Array {
  return Uint32Array.from({ length: Math.ceil(sorted.length / step) }, (_, page) => sorted[page * step]);
}

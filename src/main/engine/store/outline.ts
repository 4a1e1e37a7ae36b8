// A dataset's outline is what the catalog holds of it, apart from the bulky values. Each commit ends in a seal, by
// which an outline can be told to be whole, and which of two is the later.
import { crc32 } from 'node:zlib';

export interface Seal {
  commit: number;
  /** The sum of the entries' checksums. */
  entries: number;
  /** The mark of the summary. */
  summary: number;
  /** The sum of the checksums of the last events, or null once one has been lost. */
  lastEvents: number | null;
}

/** A catalog key with its JSON, or with null if it is deleted. */
export type Edit = [key: string, value: string | null];

export const BLANK_SEAL: Seal = { commit: 0, entries: 0, summary: 0, lastEvents: 0 };

/** The sum, with one entry's value changed. */
export function amendSum(sum: number, key: string, from?: string | null, to?: string | null): number {
  const checksum = (value?: string | null): number => (value ? crc32(value, crc32(key)) : 0);
  return (sum - checksum(from) + checksum(to)) >>> 0;
}

export function packSeal(seal: Seal): string {
  const text = JSON.stringify(seal);
  return `${text} ${crc32(text)}`;
}

export function readSeal(packed: string): Seal | undefined {
  const [text, checksum] = packed.split(' ');
  return text && String(crc32(text)) === checksum ? (JSON.parse(text) as Seal) : undefined;
}

export class Outline {
  readonly entries = new Map<string, string>();
  seal = BLANK_SEAL;

  get isWhole(): boolean {
    let sum = 0;
    for (const [key, value] of this.entries) sum = amendSum(sum, key, null, value);
    return sum === this.seal.entries;
  }

  /** No key may come twice. */
  sumAfter(edits: Iterable<Edit>): number {
    let sum = this.seal.entries;
    for (const [key, value] of edits) sum = amendSum(sum, key, this.entries.get(key), value);
    return sum;
  }

  apply(edits: Iterable<Edit>, seal: Seal): void {
    for (const [key, value] of edits) {
      if (value === null) this.entries.delete(key);
      else this.entries.set(key, value);
    }
    this.seal = seal;
  }
}

/** By dataset. A deleted one keeps its seal, so that an earlier outline cannot bring it back. */
export class Outlines extends Map<string, Outline> {
  of(dataset: string): Outline {
    const outline = this.get(dataset) ?? new Outline();
    this.set(dataset, outline);
    return outline;
  }
}

import { randomInt } from 'node:crypto';
import type { TextColumn } from '../../kinds/log/log-rows';

/** A copy of `array` that has room for `index`. */
export function grown<Numbers extends Uint32Array | Float64Array>(array: Numbers, index: number): Numbers {
  const larger = new (array.constructor as new (length: number) => Numbers)(Math.max(1024, index * 2));
  larger.set(array);
  return larger;
}

/** Builds a column in which each distinct text is held once. */
export class TextColumnBuilder {
  private codes = new Uint32Array(0);
  private readonly known = new Dictionary();
  private lastText = '';
  private lastCode = 0;

  get isEmpty(): boolean {
    return this.known.texts.length === 0;
  }

  set(row: number, text: string): void {
    if (text !== this.lastText) {
      this.lastText = text;
      this.lastCode = this.known.codeOf(text);
    }
    if (row >= this.codes.length) this.codes = grown(this.codes, row);
    this.codes[row] = this.lastCode;
  }

  /** `respell` is asked once for each distinct text. */
  finish(length: number, respell?: (text: string) => string): TextColumn {
    const codes = (this.codes.length < length ? grown(this.codes, length) : this.codes).subarray(0, length);
    if (!respell) return { codes, values: this.known.texts };
    const respelled = new Dictionary();
    const newCodes = [0, ...this.known.texts.map((text) => respelled.codeOf(respell(text)))];
    return { codes: codes.map((code) => newCodes[code]), values: respelled.texts };
  }
}

/** Numbers texts from 1. A `Map` takes twice as long for strings that it has never seen, which all of these are. */
class Dictionary {
  readonly texts: string[] = [];
  /** Pairs of a hash and a code, at most half of them used. */
  private slots = new Int32Array(32);

  codeOf(text: string): number {
    const { slots, texts } = this;
    const hash = hashOf(text);
    const mask = slots.length - 2;
    let at = hash & mask;
    for (; slots[at + 1] !== 0; at = (at + 2) & mask)
      if (slots[at] === hash && texts[slots[at + 1] - 1] === text) return slots[at + 1];
    slots[at] = hash;
    slots[at + 1] = texts.push(text);
    if (texts.length * 4 > slots.length) this.grow();
    return texts.length;
  }

  private grow(): void {
    const old = this.slots;
    const slots = (this.slots = new Int32Array(old.length * 4));
    const mask = slots.length - 2;
    for (let from = 0; from < old.length; from += 2) {
      if (old[from + 1] === 0) continue;
      let at = old[from] & mask;
      while (slots[at + 1] !== 0) at = (at + 2) & mask;
      slots[at] = old[from];
      slots[at + 1] = old[from + 1];
    }
  }
}

/** So that no input can be made to collide. */
const SEED = randomInt(2 ** 30);

function hashOf(text: string): number {
  let hash = SEED;
  for (let at = 0; at < text.length; at++) {
    hash = Math.imul(hash ^ text.charCodeAt(at), 0x9e3779b1);
    hash ^= hash >>> 15;
  }
  return hash;
}

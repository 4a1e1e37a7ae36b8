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
  private readonly known = new Map<string, number>();
  private lastText = '';
  private lastCode = 0;

  get isEmpty(): boolean {
    return this.known.size === 0;
  }

  set(row: number, text: string): void {
    if (text !== this.lastText) {
      this.lastText = text;
      this.lastCode = codeOf(this.known, text);
    }
    if (row >= this.codes.length) this.codes = grown(this.codes, row);
    this.codes[row] = this.lastCode;
  }

  /** `respell` is asked once for each distinct text. */
  finish(length: number, respell?: (text: string) => string): TextColumn {
    const codes = (this.codes.length < length ? grown(this.codes, length) : this.codes).subarray(0, length);
    if (!respell) return { codes, values: [...this.known.keys()] };
    const respelled = new Map<string, number>();
    const newCodes = [0, ...Array.from(this.known.keys(), (text) => codeOf(respelled, respell(text)))];
    return { codes: codes.map((code) => newCodes[code]), values: [...respelled.keys()] };
  }
}

function codeOf(known: Map<string, number>, text: string): number {
  let code = known.get(text);
  if (code === undefined) known.set(text, (code = known.size + 1));
  return code;
}

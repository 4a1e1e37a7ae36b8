import { viewOf, type Coded } from '../../engine/store/batch';
import { enlarged, pick } from '../../engine/store/batch-kernels';
import { ValueSet } from '../../engine/store/value-set';
import { textsOf } from '../../kinds/log/log-rows';

/** Up to this length a loop encodes a text faster than a call into Node. */
const SHORT_TEXT = 48;
const short = viewOf(new Uint8Array(SHORT_TEXT));

/** A copy of `array` that has room for `index`. */
export function grown<Numbers extends Uint32Array | Float64Array>(array: Numbers, index: number): Numbers {
  return enlarged(array, Math.max(1024, index * 4));
}

function codeIn(known: ValueSet, text: string): number {
  const { length } = text;
  let bits = length > SHORT_TEXT ? 0x80 : 0;
  for (let at = 0; at < length && bits < 0x80; at++) {
    const code = text.charCodeAt(at);
    short.setUint8(at, code);
    bits |= code;
  }
  if (bits < 0x80) return known.idOf(short, 0, length) + 1;
  const bytes = Buffer.from(text);
  return known.idOf(viewOf(bytes), 0, bytes.length) + 1;
}

/** Builds a column in which each distinct text is held once, as UTF-8. */
export class TextColumnBuilder {
  private codes = new Uint32Array(0);
  private readonly known = new ValueSet();

  get isEmpty(): boolean {
    return this.known.length === 0;
  }

  set(row: number, text: string): void {
    if (row >= this.codes.length) this.codes = grown(this.codes, row);
    this.codes[row] = codeIn(this.known, text);
  }

  /** `respell` is asked once for each distinct text. */
  finish(length: number, respell?: (text: string) => string): Coded {
    const codes = (this.codes.length < length ? enlarged(this.codes, length) : this.codes).subarray(
      0,
      length,
    );
    const { values } = this.known;
    if (!respell) return { codes, values };
    const respelled = new ValueSet();
    const newCodes = Uint32Array.from([
      0,
      ...textsOf(values).map((text) => codeIn(respelled, respell(text))),
    ]);
    return { codes: pick(newCodes, codes, codes), values: respelled.values };
  }
}

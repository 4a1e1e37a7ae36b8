// Cells as Arrow and Parquet hold them: text in UTF-8, a boolean in one byte, and all else in eight, little-endian.
// A null takes as many bytes as a value, or none if it is text.
import type { TextBytes } from '../text-bytes';
import type { Cells } from './cells';
import type { Column } from './column';
import type { Frame } from './frame';
import { expand, spell, type Texts } from './texts';
import { textsOf, type Times } from './vector';

/** A column met a value that its type cannot hold and has taken a wider one, so the file must be begun again. */
export class ColumnWidened extends Error {}

function writeInteger(out: TextBytes, value: number): void {
  const at = out.claim(8);
  out.view.setInt32(at, value | 0, true);
  out.view.setInt32(at + 4, Math.floor(value / 2 ** 32), true);
}

/** False unless 64 bits of such ticks hold the time exactly. */
function writeTicks(out: TextBytes, seconds: number, nanos: number, tickNanos: number): boolean {
  if ((nanos | 0) % tickNanos !== 0) return false;
  const whole = seconds * (1e9 / tickNanos);
  if (Math.abs(whole) < 2 ** 53 - 1e9) {
    writeInteger(out, whole + nanos / tickNanos);
    return true;
  }
  const ticks = BigInt(seconds) * BigInt(1e9 / tickNanos) + BigInt(nanos / tickNanos);
  const at = out.claim(8);
  out.view.setBigInt64(at, ticks, true);
  return BigInt.asIntN(64, ticks) === ticks;
}

/** Nanosecond timestamps end in 1677 and 2262, so a column that needs both the digits and the years is text. */
function ticksOf(out: TextBytes, column: Column, { codes, seconds, nanos }: Times): Texts {
  const tickNanos = column.type === 'time' ? 1000 : 1;
  const values = spell(out, seconds.length, (at) => {
    const isKnown = !Number.isNaN(seconds[at]);
    if (writeTicks(out, isKnown ? seconds[at] : 0, isKnown ? nanos[at] : 0, tickNanos)) return isKnown;
    column.type = column.type === 'time' ? 'nanosecond time' : 'text';
    throw new ColumnWidened();
  });
  return { codes, values };
}

function typedTexts(frame: Frame, column: Column): Texts {
  const { out } = frame;
  const vector = column.read(frame);
  if (vector.kind === 'text' || column.type === 'text') return textsOf(out, vector);
  if (vector.kind === 'time') return ticksOf(out, column, vector);
  const { codes, numbers } = vector;
  const values = spell(out, numbers.length, (at) => {
    const isKnown = !Number.isNaN(numbers[at]);
    const value = isKnown ? numbers[at] : 0;
    if (column.type === 'boolean') out.byte(value);
    else if (column.type === 'integer') writeInteger(out, value);
    else {
      const start = out.claim(8);
      out.view.setFloat64(start, value, true);
    }
    return isKnown;
  });
  return { codes, values };
}

export function typedCells(frame: Frame, columns: readonly Column[]): Cells {
  return columns.map((column) => expand(typedTexts(frame, column)));
}

import { asBuffer } from '../../engine/store/batch';
import { CR, LF } from '../files/byte-window';
import { QUOTE } from '../files/regular-rows';

/** A quote that stays open for longer is taken for a stray one. */
const MAX_QUOTED_BYTES = 64 * 1024;

/** The lines or messages of a stream. Each is read by itself, so no result depends on which arrive together. */
export interface Records {
  bytes: Uint8Array;
  /** Where each one ends, and the next begins. */
  ends: Uint32Array;
}

export const NO_RECORDS: Records = { bytes: new Uint8Array(0), ends: new Uint32Array(0) };

export function recordAt({ bytes, ends }: Records, index: number): Buffer {
  return asBuffer(bytes).subarray(ends[index - 1] ?? 0, ends[index]);
}

export const sizeOf = (parts: Records[]): number => parts.reduce((sum, { bytes }) => sum + bytes.length, 0);

/** A copy in memory of its own, which can be handed to a worker. */
export function joinRecords(parts: Records[]): Records {
  const bytes = Buffer.allocUnsafeSlow(sizeOf(parts));
  const ends = new Uint32Array(parts.reduce((sum, part) => sum + part.ends.length, 0));
  let [start, count] = [0, 0];
  for (const part of parts) {
    bytes.set(part.bytes, start);
    for (let at = 0; at < part.ends.length; at++) ends[count++] = start + part.ends[at];
    start += part.bytes.length;
  }
  return { bytes, ends };
}

/** At most `count` copies of about equal size, each with the index of its first record. */
export function* splitRecords(all: Records[], count: number): Generator<{ records: Records; first: number }> {
  const size = sizeOf(all) / count;
  const part: Records[] = [];
  let [first, room] = [0, size];
  for (const { bytes, ends } of all) {
    for (let from = 0, last = 0; from < ends.length; from = ++last) {
      const start = ends[from - 1] ?? 0;
      while (last < ends.length - 1 && ends[last] - start < room) last++;
      const own = ends.subarray(from, last + 1);
      part.push({
        bytes: bytes.subarray(start, ends[last]),
        ends: start ? own.map((end) => end - start) : own,
      });
      room -= ends[last] - start;
      if (room > 0) continue;
      const records = joinRecords(part.splice(0));
      const at = first;
      [first, room] = [first + records.ends.length, size];
      yield { records, first: at };
    }
  }
  if (part.length > 0) yield { records: joinRecords(part), first };
}

/**
 * The whole lines at the start of `bytes`, or all if it `isComplete`. With the `separators` of CSV, a quoted cell
 * may span lines.
 */
export function cutLines(bytes: Buffer, isComplete: boolean, separators = '', newline = LF): Records {
  const ends: number[] = [];
  const marks = [...Buffer.from(separators), CR, LF];
  let quote = separators ? bytes.indexOf(QUOTE) : -1;
  for (let start = 0; start < bytes.length;) {
    const lineEnd = bytes.indexOf(newline, start) + 1;
    let end = lineEnd;
    if (quote >= 0 && quote < lineEnd) {
      end = rowEnd(bytes, start, lineEnd, marks) || (isComplete ? lineEnd : 0);
      quote = bytes.indexOf(QUOTE, end);
    }
    if (end === 0 && !isComplete) break;
    ends.push((start = end || bytes.length));
  }
  return { bytes: bytes.subarray(0, ends.at(-1) ?? 0), ends: new Uint32Array(ends) };
}

/** Pretty-printed JSON, in which a value ends with a bracket at the start of a line. */
export function cutValues(bytes: Buffer): Records {
  const ends = Array.from(
    bytes.toString('latin1').matchAll(/\n[\]}]+\s*/g),
    (end) => end.index + end[0].length,
  );
  if (ends.at(-1) !== bytes.length) ends.push(bytes.length);
  return { bytes, ends: new Uint32Array(ends) };
}

/** 0 if the row is still being written. One with a stray quote ends with its first line. */
function rowEnd(bytes: Buffer, start: number, lineEnd: number, marks: number[]): number {
  let isQuoted = false;
  for (let at = start; at < bytes.length; at++) {
    const byte = bytes[at];
    if (byte === bytes[lineEnd - 1] && !isQuoted) return at + 1;
    if (at - lineEnd > MAX_QUOTED_BYTES) return lineEnd;
    if (byte !== QUOTE) continue;
    if (!isQuoted) isQuoted = at === start || marks.includes(bytes[at - 1]);
    else if (bytes[at + 1] === QUOTE) at++;
    else if (at + 1 === bytes.length || marks.includes(bytes[at + 1])) isQuoted = false;
    else return lineEnd;
  }
  return 0;
}

export function countLines(bytes: Uint8Array, newline: number): number {
  let count = 0;
  for (let at = bytes.indexOf(newline); at >= 0; at = bytes.indexOf(newline, at + 1)) count++;
  return count;
}

/** The byte that ends most lines here. Some programs write CR alone. */
export function newlineOf(bytes: Buffer): number {
  const sample = bytes.subarray(0, MAX_QUOTED_BYTES);
  return countLines(sample, CR) > 2 * countLines(sample, LF) ? CR : LF;
}

// Limits on input that several readers share. docs/limits.md states them all.
import { WakelineError } from './errors';
import { describeSize, MIB } from './sizes';

/** Of JSON and XML. Values are walked by recursion, and the stack holds ten times as much. */
export const MAX_NESTING = 512;

/** Very repetitive logs come to several hundred. Only a run of one byte takes gzip beyond this. */
const MAX_RATIO = 1000;
/** So much is harmless at any ratio. */
const FREE_BYTES = 16 * MIB;

export const tooLarge = (message: string): WakelineError => new WakelineError('TOO_LARGE', message);

export const mostUnpacked = (packedBytes: number): number => Math.max(FREE_BYTES, packedBytes * MAX_RATIO);

export const unpacksBeyond = (what: string, mostBytes: number): WakelineError =>
  tooLarge(`${what} unpacks to more than ${describeSize(mostBytes)}, the most that is allowed.`);

export const unpacksTooFar = (what: string): WakelineError =>
  tooLarge(
    `${what} unpacks to more than ${MAX_RATIO} times its size, the most that is allowed. Save it without compression.`,
  );

export function checkRatio(what: string, packedBytes: number, unpackedBytes: number): void {
  if (unpackedBytes > mostUnpacked(packedBytes)) throw unpacksTooFar(what);
}

// JSON.parse takes any nesting and any number of objects, which the stack and the heap do not.
import { MAX_NESTING } from './limits';

export const UNFINISHED = -1;
export const QUOTE = 0x22;
const BACKSLASH = 0x5c;

export const opens = (code: number): boolean => code === 0x7b || code === 0x5b;
export const closes = (code: number): boolean => code === 0x7d || code === 0x5d;

/** The position after the string that opens at `start`. */
export function stringEnd(text: string, start: number): number {
  for (let at = text.indexOf('"', start + 1); at >= 0; at = text.indexOf('"', at + 1)) {
    let backslashes = 0;
    while (text.charCodeAt(at - 1 - backslashes) === BACKSLASH) backslashes++;
    if (backslashes % 2 === 0) return at + 1;
  }
  return UNFINISHED;
}

/** Each takes some 60 bytes once it is parsed, and may take three in the text. */
const MAX_CONTAINERS = 2 ** 21;

/** Why the value at the start of `text`, whole or not, is too much to parse. Undefined if it is not. */
export function shapeFault(text: string): string | undefined {
  if (!hasManyBrackets(text)) return undefined;
  for (let at = 0, depth = 0, count = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code === QUOTE && (at = stringEnd(text, at) - 1) < 0) break;
    if (closes(code) && --depth === 0) break;
    if (!opens(code)) continue;
    if (++depth > MAX_NESTING) return `it nests more than ${MAX_NESTING} deep, the most that is allowed`;
    if (++count > MAX_CONTAINERS)
      return `it has more than ${MAX_CONTAINERS} objects and lists, the most that one record may have`;
  }
  return undefined;
}

/** Spares nearly all records the scan. */
function hasManyBrackets(text: string): boolean {
  if (text.length <= MAX_NESTING) return false;
  let count = 0;
  for (const bracket of '{[') {
    for (let at = text.indexOf(bracket); at >= 0; at = text.indexOf(bracket, at + 1))
      if (++count > MAX_NESTING) return true;
  }
  return false;
}

/** JSON.parse, for text from outside. */
export function parseJson(text: string): unknown {
  const fault = shapeFault(text);
  if (fault) throw new SyntaxError(fault);
  return JSON.parse(text);
}

// Finds where JSON values start and end without parsing them. JSON.parse does the checking.
import { closes, opens, QUOTE, stringEnd, UNFINISHED } from '../../../shared/json-shape';

export { closes, opens, stringEnd, UNFINISHED };

const COMMA = 0x2c;
const COLON = 0x3a;
const SPACE = 0x20;
const BYTE_ORDER_MARK = 0xfeff;

const isGap = (code: number): boolean => code <= SPACE || code === COMMA || code === BYTE_ORDER_MARK;

/** Passes over the white space and commas between values, and the marks that joined files bring. */
export function skipGap(text: string, position: number): number {
  while (position < text.length && isGap(text.charCodeAt(position))) position++;
  return position;
}

/** The position after the value at `start`. A bare word at the end of `text` may go on, so is unfinished. */
export function valueEnd(text: string, start: number): number {
  const first = text.charCodeAt(start);
  if (first === QUOTE) return stringEnd(text, start);
  let depth = opens(first) ? 1 : 0;
  for (let at = start + 1; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (depth === 0) {
      if (isGap(code) || closes(code) || opens(code)) return at;
    } else if (code === QUOTE) {
      at = stringEnd(text, at) - 1;
      if (at < 0) break;
    } else if (opens(code)) depth++;
    else if (closes(code) && --depth === 0) return at + 1;
  }
  return UNFINISHED;
}

/** Each one costs a scan of all that is inside it. */
export const MAX_WRAPPERS = 8;

/** The keys under which a wrapper holds its list of records, or another wrapper. */
export interface WrapperKeys {
  lists: string[];
  envelopes: string[];
}

export const REPLY_KEYS: WrapperKeys = { lists: ['result', 'rows'], envelopes: ['response', 'result'] };

/** For an unfinished value that is a list or a reply around one: the position just inside that list. */
export function listStart(text: string, start: number, wrappers: WrapperKeys, depth = 0): number {
  if (text[start] === '[') return start + 1;
  if (text[start] !== '{' || depth === MAX_WRAPPERS) return UNFINISHED;
  for (let at = skipGap(text, start + 1); text[at] === '"';) {
    const keyEnd = stringEnd(text, at);
    if (keyEnd === UNFINISHED) break;
    const colon = skipGap(text, keyEnd);
    if (text.charCodeAt(colon) !== COLON) break;
    const value = skipGap(text, colon + 1);
    const end = valueEnd(text, value);
    if (end === UNFINISHED) {
      const keys = text[value] === '[' ? wrappers.lists : wrappers.envelopes;
      return keys.includes(text.slice(at + 1, keyEnd - 1))
        ? listStart(text, value, wrappers, depth + 1)
        : UNFINISHED;
    }
    at = skipGap(text, end);
  }
  return UNFINISHED;
}

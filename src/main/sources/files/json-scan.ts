// Finds where JSON values start and end without parsing them. JSON.parse does the checking.

export const UNFINISHED = -1;

const QUOTE = 0x22;
const COMMA = 0x2c;
const COLON = 0x3a;
const BACKSLASH = 0x5c;
const SPACE = 0x20;
const BYTE_ORDER_MARK = 0xfeff;

export const opens = (code: number): boolean => code === 0x7b || code === 0x5b;
export const closes = (code: number): boolean => code === 0x7d || code === 0x5d;
const isGap = (code: number): boolean => code <= SPACE || code === COMMA || code === BYTE_ORDER_MARK;

/** Passes over the white space and commas between values, and the marks that joined files bring. */
export function skipGap(text: string, position: number): number {
  while (position < text.length && isGap(text.charCodeAt(position))) position++;
  return position;
}

/** The position after the string that opens at `start`. */
export function stringEnd(text: string, start: number): number {
  for (let at = text.indexOf('"', start + 1); at >= 0; at = text.indexOf('"', at + 1)) {
    let backslashes = 0;
    while (text.charCodeAt(at - 1 - backslashes) === BACKSLASH) backslashes++;
    if (backslashes % 2 === 0) return at + 1;
  }
  return UNFINISHED;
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

/** The keys under which a wrapper holds its list of records, or another wrapper. */
export interface WrapperKeys {
  lists: string[];
  envelopes: string[];
}

export const REPLY_KEYS: WrapperKeys = { lists: ['result', 'rows'], envelopes: ['response', 'result'] };

/** For an unfinished value that is a list or a reply around one: the position just inside that list. */
export function listStart(text: string, start: number, wrappers: WrapperKeys): number {
  if (text[start] === '[') return start + 1;
  if (text[start] !== '{') return UNFINISHED;
  for (let at = skipGap(text, start + 1); text[at] === '"';) {
    const keyEnd = stringEnd(text, at);
    if (keyEnd === UNFINISHED) break;
    const colon = skipGap(text, keyEnd);
    if (text.charCodeAt(colon) !== COLON) break;
    const value = skipGap(text, colon + 1);
    const end = valueEnd(text, value);
    if (end === UNFINISHED) {
      const keys = text[value] === '[' ? wrappers.lists : wrappers.envelopes;
      return keys.includes(text.slice(at + 1, keyEnd - 1)) ? listStart(text, value, wrappers) : UNFINISHED;
    }
    at = skipGap(text, end);
  }
  return UNFINISHED;
}

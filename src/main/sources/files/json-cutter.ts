import { shapeFault } from '../../../shared/json-shape';
import { LF, type ByteWindow } from './byte-window';
import type { JsonPiece, Piece } from './chunk';
import {
  closes,
  listStart,
  MAX_WRAPPERS,
  opens,
  skipGap,
  UNFINISHED,
  valueEnd,
  type WrapperKeys,
} from './json-scan';

/** A list too large for one chunk, which is being handed out a few elements at a time. */
interface OpenList {
  line: number;
  /** The text from the start of its envelope, if it has one, to its opening bracket. */
  head: string;
  first?: string;
  last?: string;
}

/**
 * Cuts JSON between values. Most files are cut at a line end with no scanning. Otherwise the values are
 * scanned, and a list that does not fit in a chunk is opened and cut between its elements.
 */
export async function* cutJson(
  window: ByteWindow,
  chunkBytes: number,
  wrappers: WrapperKeys,
): AsyncGenerator<Piece<JsonPiece>> {
  const lists: OpenList[] = [];
  const take = (size: number, holds: JsonPiece['holds']): Piece<JsonPiece> => {
    const { line } = window;
    return { format: 'json', holds, line, bytes: window.take(size) };
  };

  for (let size = chunkBytes, isFirst = true; ;) {
    const { bytes, isLast } = await window.peek(size);
    const list = lists.at(-1);
    if (!list && isLast) {
      yield take(bytes.length, isFirst ? 'file' : 'values');
      return;
    }

    let cut = list ? 0 : lastTopLevelBreak(bytes);
    // One character a byte keeps positions in step, and all of JSON's punctuation is ASCII.
    const text = cut > 0 ? '' : bytes.toString('latin1');
    cut ||= wholeValuesEnd(text, list);
    const start = skipGap(text, 0);

    if (cut > 0) {
      yield take(cut, list ? 'elements' : 'values');
    } else if (list && text[start] === ']') {
      lists.pop();
      if (list.head === '[') window.take(start + 1);
      else yield await takeOutline(window, list, chunkBytes);
    } else if (list && (isLast || lastTopLevelBreak(bytes) > 0)) {
      yield take(lastTopLevelBreak(bytes) || bytes.length, 'unclosed');
      lists.length = 0;
    } else {
      const inside = lists.length < MAX_WRAPPERS ? listStart(text, start, wrappers) : UNFINISHED;
      if (inside === UNFINISHED) {
        const fault = shapeFault(text);
        if (fault) throw window.tooLarge(`the JSON is refused: ${fault}.`);
        size = window.widen(size);
        continue;
      }
      window.take(start);
      lists.push({ line: window.line, head: text.slice(start, inside) });
      window.take(inside - start);
    }
    size = chunkBytes;
    isFirst = false;
  }
}

/** A closing bracket, a line end and an opening bracket can meet only between top-level values. */
function lastTopLevelBreak(bytes: Buffer): number {
  for (let end = bytes.lastIndexOf(LF); end > 0; end = bytes.lastIndexOf(LF, end - 1)) {
    if (!opens(bytes[end + 1])) continue;
    let before = end - 1;
    while (bytes[before] <= 0x20) before--;
    if (closes(bytes[before])) return end + 1;
  }
  return 0;
}

/** Where the last whole value of `text` ends. Keeps the first and last of them for the list's outline. */
function wholeValuesEnd(text: string, list: OpenList | undefined): number {
  let lastStart = 0;
  let lastEnd = 0;
  for (;;) {
    const start = skipGap(text, lastEnd);
    const end = list && text[start] === ']' ? UNFINISHED : valueEnd(text, start);
    if (end === UNFINISHED) break;
    if (list) list.first ??= text.slice(start, end);
    lastStart = start;
    lastEnd = end;
  }
  if (list && lastEnd > 0) list.last = text.slice(lastStart, lastEnd);
  return lastEnd;
}

/** Takes the rest of an envelope, from its list's closing bracket on, and joins it to its head. */
async function takeOutline(window: ByteWindow, list: OpenList, size: number): Promise<Piece<JsonPiece>> {
  const head = list.first === undefined ? list.head : `${list.head}${list.first},${list.last}`;
  for (; ; size = window.widen(size)) {
    const { bytes, isLast } = await window.peek(size);
    const text = head + bytes.toString('latin1');
    const end = valueEnd(text, 0);
    if (end === UNFINISHED && !isLast) continue;
    const outline = end === UNFINISHED ? text : text.slice(0, end);
    window.take(Math.max(0, outline.length - head.length));
    const copy = new Uint8Array(Buffer.from(outline, 'latin1'));
    return { format: 'json', holds: 'outline', line: list.line, bytes: copy };
  }
}

import type { JsonPiece, Piece } from './chunk';
import { findFault, JsonDocument } from './json-document';
import { closes, skipGap, UNFINISHED, valueEnd } from './json-scan';
import { LineCounter, toText } from './text';

export interface JsonSink {
  document(document: JsonDocument): void;
  broken(cause: string, line: number): void;
}

const CUT_SHORT = 'the JSON ends in the middle of a value. Download or export the file again.';

/** Parses the values of a chunk one by one. */
export function readJsonValues(piece: Piece<JsonPiece>, sink: JsonSink): void {
  const text = toText(piece.bytes);
  const lines = new LineCounter(text, piece.line);
  let lineEnd = -1;
  let isBroken = false;

  for (let start = skipGap(text, 0); start < text.length;) {
    const line = lines.lineAt(start);
    let document: JsonDocument | undefined;
    let end = UNFINISHED;
    if (start > lineEnd) {
      lineEnd = endOfLine(text, start);
      end = text[lineEnd - 1] === ',' ? lineEnd - 1 : lineEnd;
      // Most values fill one line, and so need no scan.
      if (closes(text.charCodeAt(end - 1))) document = tryParse(text.slice(start, end), line, false);
    }
    if (!document) {
      end = valueEnd(text, start);
      if (end === UNFINISHED) end = text.length;
      document = tryParse(text.slice(start, end), line, end > lineEnd && piece.holds !== 'outline');
    }
    if (document) {
      sink.document(document);
    } else {
      end = Math.min(end, nextRecord(text, start));
      const value = text.slice(start, end).trimEnd();
      const { reason, position } = findFault(value);
      const cause = position < value.length ? `broken JSON (${reason}). Mend or remove it.` : CUT_SHORT;
      sink.broken(cause, lines.lineAt(start + position));
      isBroken = true;
    }
    start = skipGap(text, end);
  }
  if (piece.holds === 'unclosed' && !isBroken) sink.broken(CUT_SHORT, piece.line);
}

function tryParse(text: string, line: number, spansLines: boolean): JsonDocument | undefined {
  try {
    return new JsonDocument(text, line, spansLines);
  } catch {
    return undefined;
  }
}

function endOfLine(text: string, start: number): number {
  const end = text.indexOf('\n', start);
  return end < 0 ? text.length : end;
}

/** Brackets cannot be trusted in a broken value, so go by layout: the next object indented no deeper. */
function nextRecord(text: string, start: number): number {
  const indent = text.slice(text.lastIndexOf('\n', start) + 1, start + 1).search(/[^ \t]/);
  // An array's elements may stand at the margin, but not on the line after a whole array.
  if (text[start] === '[' && text[start + 1] === '\n') return text.length;
  const next = new RegExp(`\\n[ \\t]{0,${indent}}[{[]`, 'g');
  next.lastIndex = start;
  return next.exec(text)?.index ?? text.length;
}

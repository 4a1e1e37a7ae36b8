import { stringEnd } from '../../../shared/json-shape';
import type { JsonPiece, Piece } from './chunk';
import { findFault, JsonDocument } from './json-document';
import { closes, skipGap, UNFINISHED, valueEnd } from './json-scan';
import { LineCounter, toText } from './text';

export interface JsonSink {
  document(document: JsonDocument): void;
  broken(cause: string, line: number): void;
}

const CUT_SHORT = 'the JSON ends in the middle of a value. Download or export the file again.';
/** An unclosed bracket takes a scan over all that follows. After so many of those, scans go by layout. */
const SPARE_SCANS = 8;

/** Parses the values of a chunk one by one. */
export function readJsonValues(piece: Piece<JsonPiece>, sink: JsonSink): void {
  const text = toText(piece.bytes);
  const lines = new LineCounter(text, piece.line);
  let lineEnd = -1;
  let isBroken = false;
  let spareScan = text.length * SPARE_SCANS;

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
      end = spareScan > 0 ? endWithin(text, start, text.length) : endByLayout(text, start, lineEnd);
      document = tryParse(text.slice(start, end), line, end > lineEnd && piece.holds !== 'outline');
      const mended = document ? undefined : withoutNaN(text.slice(start, end));
      if (mended) document = tryParse(mended, line, end > lineEnd && piece.holds !== 'outline');
    }
    if (document) {
      sink.document(document);
    } else {
      const scanned = end;
      end = nextRecord(text, start, scanned);
      spareScan -= scanned - end;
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

/** Python writes a missing number as NaN, which JSON lacks. Undefined if there is none. */
export function withoutNaN(text: string): string | undefined {
  if (!text.includes('NaN')) return undefined;
  const next = /"|\bNaN\b/g;
  let [result, done] = ['', 0];
  for (let match; (match = next.exec(text));) {
    if (match[0] === '"') {
      const end = stringEnd(text, match.index);
      if (end === UNFINISHED) break;
      next.lastIndex = end;
    } else {
      result += `${text.slice(done, match.index)}null`;
      done = next.lastIndex;
    }
  }
  return done > 0 ? result + text.slice(done) : undefined;
}

function tryParse(text: string, line: number, spansLines: boolean): JsonDocument | undefined {
  try {
    return new JsonDocument(text, line, spansLines);
  } catch {
    return undefined;
  }
}

function endWithin(text: string, start: number, limit: number): number {
  const end = valueEnd(text.slice(start, limit), 0);
  return end === UNFINISHED ? limit : start + end;
}

function endByLayout(text: string, start: number, lineEnd: number): number {
  const end = endWithin(text, start, lineEnd);
  return end < lineEnd ? end : endWithin(text, start, nextRecord(text, start, text.length));
}

function endOfLine(text: string, start: number): number {
  const end = text.indexOf('\n', start);
  return end < 0 ? text.length : end;
}

/** Brackets cannot be trusted in a broken value, so go by layout: the next object indented no deeper. */
function nextRecord(text: string, start: number, limit: number): number {
  const value = text.slice(start, limit);
  // An array's elements may stand at the margin, but not on the line after a whole array.
  if (!value.includes('\n') || value.startsWith('[\n')) return limit;
  const indent = text.slice(text.lastIndexOf('\n', start) + 1, start + 1).search(/[^ \t]/);
  const next = value.search(new RegExp(`\\n[ \\t]{0,${indent}}[{[]`));
  return next < 0 ? limit : start + next;
}

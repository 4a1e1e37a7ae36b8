import { SaxesParser, type SaxesTagPlain } from 'saxes';
import { MAX_NESTING } from '../../../shared/limits';
import { asBuffer } from '../../engine/store/batch';
import { errorAt, type Chunk, type XesPiece } from '../files/chunk';
import { LineCounter, toText } from '../files/text';
import { TOO_DEEP, xmlFault } from '../files/xml';
import { traceEndTag } from '../files/xes-cutter';
import type { Columns, EventSink } from './columns';
import { Trace } from './xes-trace';

/** Texts this small are freed at once, where a whole chunk's would wait for a full collection. */
const STEP_BYTES = 32 * 1024;
const TRACE_START = /\s*<trace>/y;
/** An attribute with no children and nothing to decode, or else a tag of an event or the end of the trace. */
const PLAIN_TAG =
  /\s*<(?:(string|date|int|float|boolean|id) key="([^"&<\n\t]*)" value="([^"&<\n\t]*)" ?\/>|(event|\/event|\/trace)>)/y;

/** Traces of plain tags, which is nearly all of nearly every log, are read directly, and the rest by saxes. */
export function readXesEvents(chunk: Chunk & XesPiece, columns: Columns, sink: EventSink): void {
  const bytes = asBuffer(chunk.bytes);
  const trace = new Trace(columns, sink);
  const xml = new XmlTraces(chunk, trace);
  const endTag = traceEndTag(chunk.root);
  const endOfTrace = (source: string | Buffer, from: number): number => {
    const tag = source.indexOf(endTag, from);
    return tag < 0 ? source.length : tag + endTag.length;
  };
  let { line } = chunk;
  if (!chunk.isFirst) xml.write(`<${chunk.root}>`, line);

  for (let done = 0; done < bytes.length;) {
    const text = toText(bytes.subarray(done, (done = endOfTrace(bytes, done + STEP_BYTES))));
    const lines = new LineCounter(text, line);
    // Editors leave blank lines above the declaration.
    for (let at = Math.max(0, text.search(/\S/)); at < text.length;) {
      line = lines.lineAt(at);
      const plainEnd = xml.isBetweenTraces ? readPlainTrace(text, at, lines, trace) : 0;
      const end = plainEnd || endOfTrace(text, at);
      if (!plainEnd) xml.write(text.slice(at, end), line);
      at = end;
    }
    line = lines.lineAt(text.length);
  }
  if (chunk.isLast) xml.end();
}

/** Returns where the trace ends, or 0 if it is not plain. */
function readPlainTrace(text: string, start: number, lines: LineCounter, trace: Trace): number {
  TRACE_START.lastIndex = start;
  if (!TRACE_START.test(text)) return 0;
  PLAIN_TAG.lastIndex = TRACE_START.lastIndex;
  for (let match; (match = PLAIN_TAG.exec(text));) {
    const tag = match[4];
    const end = PLAIN_TAG.lastIndex;
    if (!tag) trace.add(match[1], match[2], match[3]);
    else if (trace.isInEvent !== (tag === '/event')) break;
    else if (tag === 'event') trace.openEvent(lines.lineAt(end));
    else if (tag === '/event') trace.isInEvent = false;
    else {
      trace.finish();
      return end;
    }
  }
  trace.discard();
  return 0;
}

/** An open element. The attributes in a `container` are named by their path, and those in a `list` are its items. */
type Frame =
  | { holds: 'root' | 'trace' | 'event' | 'nothing' }
  | { holds: 'container'; path: string }
  | { holds: 'list'; items: string[]; key?: string };

class XmlTraces {
  private readonly parser = new SaxesParser();
  private readonly frames: Frame[] = [];
  private lineShift = 0;
  private written = 0;
  private lastTagEnd = 0;

  constructor(
    chunk: Chunk & XesPiece,
    private readonly trace: Trace,
  ) {
    this.parser.on('opentag', (tag) => {
      if (this.frames.push(this.open(tag)) > MAX_NESTING)
        throw errorAt('TOO_LARGE', chunk, this.line, TOO_DEEP);
    });
    this.parser.on('closetag', () => this.close());
    this.parser.on('error', ({ message }) => {
      const cause = `the XML is broken or cut short (${xmlFault(message)}).`;
      throw errorAt('BAD_ROW', chunk, this.line, `${cause} Mend it, or export the file again.`);
    });
  }

  write(text: string, line: number): void {
    this.lineShift = line - this.parser.line;
    this.written += text.length;
    this.parser.write(text);
  }

  end(): void {
    this.parser.close();
  }

  /** Not so if the end tag that the text stopped at was inside a comment. */
  get isBetweenTraces(): boolean {
    return this.frames.length === 1 && this.lastTagEnd === this.written;
  }

  private get line(): number {
    return this.parser.line + this.lineShift;
  }

  private open({ name, attributes }: SaxesTagPlain): Frame {
    const element = name.slice(name.indexOf(':') + 1);
    const parent = this.frames.at(-1);
    const { key, value } = attributes as Record<string, string | undefined>;
    if (!parent) return { holds: 'root' };
    if (element === 'trace' && parent.holds === 'root') return { holds: 'trace' };
    if (element === 'event' && (parent.holds === 'trace' || parent.holds === 'root')) {
      this.trace.openEvent(this.line);
      return { holds: 'event' };
    }
    if (parent.holds === 'list') {
      if (value === undefined) return { holds: 'list', items: parent.items };
      parent.items.push(value);
    } else if (parent.holds !== 'root' && parent.holds !== 'nothing' && key !== undefined) {
      const path = parent.holds === 'container' ? `${parent.path}.${key}` : key;
      if (element === 'container') return { holds: 'container', path };
      if (element === 'list') return { holds: 'list', items: [], key: path };
      this.trace.add(element, path, value ?? '');
    }
    return { holds: 'nothing' };
  }

  private close(): void {
    const frame = this.frames.pop();
    this.lastTagEnd = this.parser.position;
    if (frame?.holds === 'list' && frame.key !== undefined) {
      this.trace.add('string', frame.key, JSON.stringify(frame.items));
    }
    if (frame?.holds === 'event') this.trace.isInEvent = false;
    // An event may stand outside any trace.
    if (this.frames.length === 1 && frame?.holds !== 'nothing') this.trace.finish();
  }
}

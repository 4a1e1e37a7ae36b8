import type { ByteWindow } from './byte-window';
import { errorAt, type Piece, type XesPiece } from './chunk';

const ROOT = /<([A-Za-z_][\w:.-]*)/;
const COMMENTS = /<!--[^]*?(-->|$)/g;
/** A case of a million events fits. */
const MAX_TRACE_BYTES = 256 * 2 ** 20;
/** What opens and closes the sections in which a tag is only text, less the `<`, without which a mark is found faster. */
const SECTIONS = [
  ['!--', '-->'],
  ['![CDATA[', ']]>'],
  ['?', '?>'],
];
const LESS_THAN = 0x3c;

/** Cuts XES between traces. `sample` is the start of the file. */
export async function* cutXes(
  window: ByteWindow,
  chunkBytes: number,
  sample: string,
): AsyncGenerator<Piece<XesPiece>> {
  const root = ROOT.exec(sample.replace(COMMENTS, ''))?.[1] ?? 'log';
  if (!/^(\w+:)?log$/.test(root)) {
    throw errorAt(
      'BAD_FILE',
      window.place,
      1,
      `the file is XML, but not XES: its root is <${root}>, not <log>.`,
    );
  }
  const endTag = traceEndTag(root);
  for (let size = chunkBytes, isFirst = true; ;) {
    const { bytes, isLast } = await window.peek(size);
    const cut = isLast ? bytes.length : lastTagEnd(bytes, endTag);
    if (cut === 0 && !isLast) {
      size = window.widen(size, MAX_TRACE_BYTES);
      continue;
    }
    const { line } = window;
    yield { format: 'xes', root, isFirst, isLast, line, bytes: window.take(cut) };
    if (isLast) return;
    size = chunkBytes;
    isFirst = false;
  }
}

/** It has the root's namespace prefix, if any. */
export function traceEndTag(root: string): string {
  return `</${root.replace(/log$/, 'trace')}>`;
}

/** The position after the last `tag` that is outside comments, CDATA and processing instructions, or 0. */
function lastTagEnd(bytes: Buffer, tag: string): number {
  const last = bytes.lastIndexOf(tag);
  if (last < 0) return 0;
  const find = (open: string, from: number): number => {
    let at = bytes.indexOf(open, from + 1);
    while (at >= 0 && bytes[at - 1] !== LESS_THAN) at = bytes.indexOf(open, at + 1);
    return at < 0 ? Infinity : at - 1;
  };
  const starts = SECTIONS.map(([open]) => find(open, 0));
  for (let from = 0, end = 0; ;) {
    const start = Math.min(...starts);
    if (start > last) return last + tag.length;
    const before = bytes.subarray(from, start).lastIndexOf(tag);
    if (before >= 0) end = from + before + tag.length;
    const [open, close] = SECTIONS[starts.indexOf(start)];
    const closed = bytes.indexOf(close, start + 1 + open.length);
    if (closed < 0 || closed > last) return end;
    from = closed + close.length;
    for (const [kind, at] of starts.entries()) if (at < from) starts[kind] = find(SECTIONS[kind][0], from);
  }
}

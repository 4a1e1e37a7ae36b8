import type { ByteWindow } from './byte-window';
import { errorAt, type Piece, type XesPiece } from './chunk';

const ROOT = /<([A-Za-z_][\w:.-]*)/;
const COMMENTS = /<!--[^]*?(-->|$)/g;
/** What opens and closes the sections in which a tag is only text. Without its `<`, a mark is found faster. */
const SECTIONS = [
  ['!--', '-->'],
  ['![CDATA[', ']]>'],
];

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
      size = window.widen(size);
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

/** The position after the last `tag` that is outside comments and CDATA, or 0. */
function lastTagEnd(bytes: Buffer, tag: string): number {
  const at = bytes.lastIndexOf(tag);
  if (at < 0) return 0;
  const before = bytes.subarray(0, at);
  for (const [open, close] of SECTIONS) {
    let start = before.lastIndexOf(open);
    while (start > 0 && before[start - 1] !== 0x3c) start = before.lastIndexOf(open, start - 1);
    if (start > 0 && !before.includes(close, start + open.length))
      return lastTagEnd(bytes.subarray(0, start), tag);
  }
  return at + tag.length;
}

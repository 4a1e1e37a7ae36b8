import { drawingOf, END, isMark, START, withCommas, type Arrow, type Box, type Drawing } from './drawing';
import { describeDuration } from '../../../shared/durations';
import { oneLine } from './names';
import type { Content, View } from './view';

export const FONT = 'DejaVu Sans';
/** From the rarest activities to the most frequent. Dark text reads on all of them. */
const FILLS = ['#f1f6fc', '#dbe9f8', '#bfd9f2', '#9cc4ea', '#7bb0e2'];

/** Graphviz reads backslash escapes and HTML entities even in a quoted label. */
function quote(lines: readonly string[]): string {
  const escaped = lines.map((line) => oneLine(line).replace(/["\\]/g, '\\$&').replaceAll('&', '&amp;'));
  // An empty line crashes Graphviz's WebAssembly build.
  return `"${escaped.map((line) => line || ' ').join('\\n')}"`;
}

function figures({ count, meanSeconds }: Box | Arrow): string[] {
  const duration = describeDuration(meanSeconds);
  return duration ? [withCommas(count), duration] : [withCommas(count)];
}

/** `linesOf` breaks a name into lines. */
export function toDot(
  { boxes, arrows, caption }: Drawing,
  linesOf = (name: string): string[] => [name],
): string {
  const boxLine = (box: Box): string => {
    const fill = FILLS[Math.round(Math.sqrt(box.count / boxes[0].count) * (FILLS.length - 1))];
    return `${box.id} [label=${quote([...linesOf(box.label), figures(box).join(' · ')])}, fillcolor="${fill}"]`;
  };
  const arrowLine = (arrow: Arrow): string => {
    const share = Math.sqrt(arrow.count / arrows[0].count);
    const look = `penwidth=${(0.7 + 3.3 * share).toFixed(1)}, weight=${Math.ceil(20 * share)}`;
    const label = quote(figures(arrow).map((figure) => ` ${figure} `));
    return `${arrow.from} -> ${arrow.to} [label=${label}, ${look}${isMark(arrow) ? ', style=dashed' : ''}]`;
  };
  const statements = [
    `graph [label=${quote(['', ...caption])}, fontname="${FONT}", fontsize=12, pad=0.3, ranksep=0.35]`,
    `node [shape=box, style="rounded,filled", color="#4a6785", fontname="${FONT}", fontsize=12, margin="0.18,0.08"]`,
    `edge [color="#66758a", arrowsize=0.7, fontname="${FONT}", fontsize=10]`,
    `{ rank=source; ${START} [label="Start", shape=circle, margin=0, fillcolor="#c9ebd0"] }`,
    `{ rank=sink; ${END} [label="End", shape=doublecircle, margin=0, fillcolor="#f6d3cf"] }`,
    ...boxes.map(boxLine),
    ...arrows.map(arrowLine),
  ];
  return `digraph {\n${statements.map((statement) => `  ${statement};\n`).join('')}}\n`;
}

export async function* writeDot(view: View): Content {
  yield toDot(drawingOf(view.dataset.name, await view.graph()));
}

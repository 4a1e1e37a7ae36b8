import { instance } from '@viz-js/viz';
import { FONT, toDot } from './dot';
import { drawingOf } from './drawing';
import { frequentPart } from './frequent-part';
import type { Content, View } from './view';

/** Up to 28 characters, ending with a word where there is one. */
const LINE = /\S.{0,27}(?=\s|$)|\S{1,28}/gsu;
const MAX_LINES = 4;
const HASH = /(0x[\da-f]{8})[\da-f]{56}/g;

function wrap(name: string): string[] {
  const lines = name.replace(HASH, '$1…').match(LINE) ?? [];
  return lines.length > MAX_LINES ? [...lines.slice(0, MAX_LINES - 1), '…'] : lines;
}

export async function drawSvg(view: View): Promise<string> {
  const drawing = frequentPart(drawingOf(view.dataset.name, await view.graph()));
  const svg = (await instance()).renderString(toDot(drawing, wrap), { format: 'svg' });
  // Graphviz measures text by one font's name. Verdana is as wide.
  return svg.replaceAll(`font-family="${FONT}"`, `font-family="${FONT}, Verdana, sans-serif"`);
}

export async function* writeSvg(view: View): Content {
  yield await drawSvg(view);
}

import { createRequire } from 'node:module';
import { renderAsync } from '@resvg/resvg-js';
import { FONT } from './dot';
import { drawSvg } from './svg';
import type { Content, View } from './view';

/** Native code reads it, which cannot see into a packaged app's archive. */
const FONT_FILE = createRequire(import.meta.url)
  .resolve('dejavu-fonts-ttf/ttf/DejaVuSans.ttf')
  .replace(/\bapp\.asar(?=[\\/])/, 'app.asar.unpacked');
const PIXELS_PER_POINT = 2;
const MAX_SIDE_PIXELS = 5000;
/** What the font that comes with Wakeline may lack. Searching the system's fonts is slow. */
const OTHER_SCRIPTS = /[^\p{sc=Latin}\p{sc=Greek}\p{sc=Cyrillic}\p{sc=Common}]|\p{Emoji_Presentation}/u;

export async function* writePng(view: View): Content {
  const svg = await drawSvg(view);
  const [width, height] = (/<svg width="(\d+)pt" height="(\d+)pt"/.exec(svg) ?? []).slice(1).map(Number);
  const scale = Math.min(PIXELS_PER_POINT, MAX_SIDE_PIXELS / Math.max(width, height));
  const image = await renderAsync(svg, {
    fitTo: { mode: 'width', value: Math.round(width * scale) },
    background: 'white',
    logLevel: 'off',
    font: {
      fontFiles: [FONT_FILE],
      defaultFontFamily: FONT,
      loadSystemFonts: OTHER_SCRIPTS.test(svg),
    },
  });
  yield image.asPng();
}

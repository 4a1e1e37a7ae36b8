// Draws the app's icon from the logo. Run it after changing the logo.
import { readFileSync, writeFileSync } from 'node:fs';
import { Resvg } from '@resvg/resvg-js';

const renderer = new URL('../src/renderer/', import.meta.url);
// Docks expect a margin around the shape.
const logo = readFileSync(new URL('logo.svg', renderer), 'utf8').replace('0 0 32 32', '-3 -3 38 38');
const icon = new Resvg(logo, { fitTo: { mode: 'width', value: 1024 } }).render().asPng();
writeFileSync(new URL('public/icon.png', renderer), icon);

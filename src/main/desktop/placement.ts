import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { app, screen, type BrowserWindow, type Rectangle } from 'electron';
import * as v from 'valibot';

const FIRST_SIZE = { width: 1280, height: 800 };

const pixels = v.pipe(v.number(), v.integer());
const placement = v.object({ x: pixels, y: pixels, width: pixels, height: pixels, isMaximized: v.boolean() });
type Placement = v.InferOutput<typeof placement>;

const placementFile = (): string => join(app.getPath('userData'), 'window.json');

function lastPlacement(): Placement | undefined {
  try {
    return v.parse(placement, JSON.parse(readFileSync(placementFile(), 'utf8')));
  } catch {
    return undefined;
  }
}

function overlap(a: Rectangle, b: Rectangle): number {
  const width = Math.min(a.x + a.width, b.x + b.width) - Math.max(a.x, b.x);
  const height = Math.min(a.y + a.height, b.y + b.height) - Math.max(a.y, b.y);
  return Math.max(0, width) * Math.max(0, height);
}

/** Where the window last was, moved wholly onto the display that shows most of that. Else centred on the main one. */
export function placeWindow(): Placement {
  const last = lastPlacement();
  const [shownOn] = screen
    .getAllDisplays()
    .map(({ workArea }) => ({ workArea, shown: last ? overlap(last, workArea) : 0 }))
    .filter(({ shown }) => shown > 0)
    .sort((a, b) => b.shown - a.shown) as { workArea: Rectangle }[] | [];
  const area = (shownOn ?? screen.getPrimaryDisplay()).workArea;
  const width = Math.min((last ?? FIRST_SIZE).width, area.width);
  const height = Math.min((last ?? FIRST_SIZE).height, area.height);
  const along = (axis: 'x' | 'y', room: number): number =>
    area[axis] +
    (last && shownOn ? Math.max(0, Math.min(last[axis] - area[axis], room)) : Math.round(room / 2));
  return {
    x: along('x', area.width - width),
    y: along('y', area.height - height),
    width,
    height,
    isMaximized: last?.isMaximized ?? false,
  };
}

export function rememberPlacement(window: BrowserWindow): void {
  window.on('close', () => {
    const last: Placement = { ...window.getNormalBounds(), isMaximized: window.isMaximized() };
    try {
      writeFileSync(placementFile(), JSON.stringify(last));
    } catch (error) {
      // A full disk is no reason to keep the window open.
      console.error(error);
    }
  });
}

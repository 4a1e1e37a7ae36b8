// What the page and the layout worker exchange. It holds no figure that is shown, so new counts need no new layout.
import type { Ends } from '../../shared/map';

export const ARROW_LENGTH = 8;
export const TEXT_LINE_HEIGHT = 15;
/** Dagre takes seconds for this many, and minutes for four times as many. A larger sketch becomes a grid. */
export const MAX_LINES_IN_LAYERS = 1000;
/** The others are left to be drawn as hairlines. */
export const LINES_IN_GRID = 160;
export const START = 'start';
export const END = 'end';

/** Prefixed, so that no activity can be taken for a mark. */
export function boxId(type: string): string {
  return `type ${type}`;
}

export function boxesOf({ from, to }: Ends): { from: string; to: string } {
  return { from: from === null ? START : boxId(from), to: to === null ? END : boxId(to) };
}

export interface Size {
  width: number;
  height: number;
}

export interface Point {
  x: number;
  y: number;
}

export interface Box extends Size {
  id: string;
  label: string;
  /** The label, broken into lines. */
  text: string[];
}

/** Between box ids. Lines with a high `count` are kept short, and run with the flow. */
export interface Line {
  from: string;
  to: string;
  count: number;
  /** For a label that needs more room than a count or a time. */
  labelWidth?: number;
}

export const lineKey = ({ from, to }: Pick<Line, 'from' | 'to'>): string => JSON.stringify([from, to]);

export interface Sketch {
  boxes: Box[];
  lines: Line[];
}

export type Flow = 'downwards' | 'rightwards';

export interface LayoutRequest extends Sketch {
  viewport: Size;
  /** By default, whichever shows larger. */
  flow?: Flow;
}

/** `x` and `y` are its centre. */
export type PlacedBox = Box & Point;
/** `x` and `y` are the centre of its label. `path` is SVG path data that stops short of the arrow head. */
export type PlacedLine = Line & Point & { path: string };

export interface Drawing extends Size {
  flow: Flow;
  boxes: PlacedBox[];
  lines: PlacedLine[];
}

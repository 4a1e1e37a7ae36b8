// What the page and the layout worker exchange.
import type { GraphNode } from '../../shared/replies';
import type { Link } from './links';

export const ARROW_LENGTH = 8;
export const TEXT_LINE_HEIGHT = 15;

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
  /** Absent on the start and end marks. */
  node?: GraphNode;
}

export type Line = Link;

export interface Sketch {
  boxes: Box[];
  lines: Line[];
}

export interface LayoutRequest extends Sketch {
  viewport: Size;
}

/** `x` and `y` are its centre. */
export type PlacedBox = Box & Point;
/** `x` and `y` are the centre of its label. `path` is SVG path data that stops short of the arrow head. */
export type PlacedLine = Line & Point & { path: string };

export interface Drawing extends Size {
  boxes: PlacedBox[];
  lines: PlacedLine[];
}

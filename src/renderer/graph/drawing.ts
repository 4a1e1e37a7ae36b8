// What the page and the layout worker exchange.

export const ARROW_LENGTH = 8;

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
  kind: 'type' | 'start' | 'end';
  label: string;
  count: number;
  /** The event type that the box stands for. */
  type?: string;
}

export interface Line {
  from: string;
  to: string;
  count: number;
  /** From the start mark or to the end mark. */
  terminal: boolean;
}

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

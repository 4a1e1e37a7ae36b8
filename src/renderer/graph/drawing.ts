// What the page and the layout worker exchange.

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
  /** How often the type follows itself, if that is drawn. */
  repeats?: number;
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

export interface Drawing extends Size {
  /** `x` and `y` are the centre of a box, and of a line's label. */
  boxes: (Box & Point)[];
  lines: (Line & Point & { points: Point[] })[];
}

import { select } from 'd3-selection';
import { zoom, zoomIdentity, zoomTransform, type D3ZoomEvent, type ZoomTransform } from 'd3-zoom';
import { useEffect, useEffectEvent, useLayoutEffect, useRef, useState, type RefObject } from 'react';
import { START, type PlacedBox } from './drawing';
import type { MapDrawing } from './use-drawing';

const MAX_FIT_SCALE = 1.25;
/** A map that would be smaller than this when fitted opens at `READING_SCALE`, from its start. */
const LEGIBLE_SCALE = 0.6;
/** Where a list names what matters, seeing all of the map is worth smaller letters. */
const OVERVIEW_SCALE = 0.5;
const READING_SCALE = 0.8;
/** With more lines than this a part shows little but lines passing by, so the map opens whole. */
const MAX_LINES_TO_CROP = 60;
/** Unless it would be as small as this. It then opens at its busiest activity. */
const DUST_SCALE = 0.2;
const REVEAL_MARGIN = 40;

export interface PanZoom {
  transform: string;
  /** The map was framed for reading, with part of it out of sight. */
  cropped: boolean;
  fit: () => void;
  zoomBy: (factor: number) => void;
  panBy: (x: number, y: number) => void;
  /** Pans as little as brings the element into sight. */
  reveal: (element: Element | null) => void;
}

/**
 * Frames each new drawing, and lets the user move it from there. New data alone never takes the user's place
 * away. A map too large to read whole opens at the box `anchor`, if there is one.
 */
export function usePanZoom(
  svg: RefObject<SVGSVGElement | null>,
  drawing: MapDrawing,
  anchor?: string,
): PanZoom {
  const { width, height } = drawing;
  const [transform, setTransform] = useState(zoomIdentity);
  const [cropped, setCropped] = useState(false);
  /** Once the user has asked for the whole map, every later one is fitted too. */
  const wantsWhole = useRef(false);
  const framed = useRef<ZoomTransform>(null);
  const shown = useRef<MapDrawing>(null);
  const [behaviour] = useState(() =>
    zoom<SVGSVGElement, unknown>()
      .scaleExtent([0.002, 4])
      .clickDistance(4)
      .on('zoom', (event: D3ZoomEvent<SVGSVGElement, unknown>) => setTransform(event.transform)),
  );

  function frame(): void {
    if (!svg.current) return;
    const { clientWidth, clientHeight } = svg.current;
    const whole = Math.min(MAX_FIT_SCALE, clientWidth / width, clientHeight / height);
    const isDense = drawing.lines.length > MAX_LINES_TO_CROP;
    const fits =
      wantsWhole.current ||
      whole >= (anchor ? OVERVIEW_SCALE : LEGIBLE_SCALE) ||
      (isDense && whole >= DUST_SCALE);
    const scale = fits ? whole : READING_SCALE;
    const isFirst = ({ id }: PlacedBox) => (anchor ? id === anchor : (id === START) !== isDense);
    const start = drawing.boxes.find(isFirst) ?? drawing.boxes[0];
    const offset = (room: number, size: number, place: number) =>
      size * scale <= room
        ? (room - size * scale) / 2
        : Math.max(room - size * scale, Math.min(0, room / 2 - place * scale));
    framed.current = zoomIdentity
      .translate(offset(clientWidth, width, start.x), offset(clientHeight, height, start.y))
      .scale(scale);
    behaviour.transform(select(svg.current), framed.current);
    setCropped(scale > whole);
  }

  function panBy(x: number, y: number): void {
    const { k } = zoomTransform(svg.current!);
    behaviour.translateBy(select(svg.current!), x / k, y / k);
  }

  function reveal(element: Element | null): void {
    if (!element) return;
    const [view, { left, right, top, bottom }] = [
      svg.current!.getBoundingClientRect(),
      element.getBoundingClientRect(),
    ];
    const shift = (before: number, after: number) =>
      before > 0 ? before + REVEAL_MARGIN : after < 0 ? after - REVEAL_MARGIN : 0;
    const [x, y] = [shift(view.left - left, view.right - right), shift(view.top - top, view.bottom - bottom)];
    if (x || y) panBy(x, y);
  }

  /** Keeps the box nearest to the middle of the window where it was. */
  function holdPlace(earlier: MapDrawing): void {
    const { clientWidth, clientHeight } = svg.current!;
    const [x, y] = zoomTransform(svg.current!).invert([clientWidth / 2, clientHeight / 2]);
    const distance = (box: PlacedBox) => Math.hypot(box.x - x, box.y - y);
    const now = new Map(drawing.boxes.map((box) => [box.id, box]));
    const [was] = earlier.boxes.filter(({ id }) => now.has(id)).sort((a, b) => distance(a) - distance(b));
    const is = was && now.get(was.id);
    if (is) behaviour.translateBy(select(svg.current!), was.x - is.x, was.y - is.y);
  }

  const onNewDrawing = useEffectEvent(() => {
    const earlier = shown.current;
    shown.current = drawing;
    if (earlier?.question === drawing.question && zoomTransform(svg.current!) !== framed.current)
      holdPlace(earlier);
    else frame();
  });
  // A side panel that opens must not take the user's place in the map away.
  const onResize = useEffectEvent(() => {
    if (!svg.current) return;
    if (zoomTransform(svg.current) === framed.current) frame();
    requestAnimationFrame(() => reveal(svg.current?.querySelector('[aria-pressed=true] text') ?? null));
  });

  useEffect(() => {
    behaviour(select(svg.current!));
  }, [svg, behaviour]);

  useLayoutEffect(() => onNewDrawing(), [drawing]);

  useLayoutEffect(() => {
    const observer = new ResizeObserver(() => onResize());
    observer.observe(svg.current!.parentElement!);
    return () => observer.disconnect();
  }, [svg]);

  return {
    transform: transform.toString(),
    cropped,
    fit: () => {
      wantsWhole.current = true;
      frame();
    },
    zoomBy: (factor) => behaviour.scaleBy(select(svg.current!), factor),
    panBy,
    reveal,
  };
}

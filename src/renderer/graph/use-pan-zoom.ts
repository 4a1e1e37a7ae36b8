import { select } from 'd3-selection';
import { zoom, zoomIdentity, type D3ZoomEvent } from 'd3-zoom';
import { useCallback, useEffect, useLayoutEffect, useState, type RefObject } from 'react';
import type { Size } from './drawing';

const MAX_FIT_SCALE = 1.25;

export interface PanZoom {
  transform: string;
  fit: () => void;
  zoomBy: (factor: number) => void;
  panBy: (x: number, y: number) => void;
}

/** Fits `content` into the SVG whenever either changes size, and lets the user move it from there. */
export function usePanZoom(svg: RefObject<SVGSVGElement | null>, { width, height }: Size): PanZoom {
  const [transform, setTransform] = useState(zoomIdentity);
  const [behaviour] = useState(() =>
    zoom<SVGSVGElement, unknown>()
      .scaleExtent([0.05, 4])
      .clickDistance(4)
      .on('zoom', (event: D3ZoomEvent<SVGSVGElement, unknown>) => setTransform(event.transform)),
  );

  const fit = useCallback(() => {
    if (!svg.current) return;
    const { clientWidth, clientHeight } = svg.current;
    const scale = Math.min(MAX_FIT_SCALE, clientWidth / width, clientHeight / height);
    const centred = zoomIdentity.translate(
      (clientWidth - width * scale) / 2,
      (clientHeight - height * scale) / 2,
    );
    behaviour.transform(select(svg.current), centred.scale(scale));
  }, [svg, behaviour, width, height]);

  useEffect(() => {
    behaviour(select(svg.current!));
  }, [svg, behaviour]);

  useLayoutEffect(() => {
    fit();
    const observer = new ResizeObserver(fit);
    observer.observe(svg.current!.parentElement!);
    return () => observer.disconnect();
  }, [svg, fit]);

  return {
    transform: transform.toString(),
    fit,
    zoomBy: (factor) => behaviour.scaleBy(select(svg.current!), factor),
    panBy: (x, y) => behaviour.translateBy(select(svg.current!), x / transform.k, y / transform.k),
  };
}

import { keepPreviousData, useQuery, type UseQueryResult } from '@tanstack/react-query';
import { useMemo, useState } from 'react';
import { lineKey, type Drawing, type Flow, type LayoutRequest, type Size, type Sketch } from './drawing';
import { sketchOf } from './sketch';
import type { MapReply } from './use-map';

/** `question` is that of the map that it was first drawn for. */
export type MapDrawing = Drawing & { question: string };

interface Plan {
  sketch: Sketch;
  question: string;
  /** The latest question that it serves. */
  serves: string;
  /** A list beside the map leaves it less room. */
  hasList: boolean;
  flow?: Flow;
}

const partsOf = ({ boxes, lines }: Sketch) => [
  ...boxes.map(({ id, label }) => JSON.stringify([id, label, ''])),
  ...lines.map(lineKey),
];

/** New items go last, so that the layout starts from the same order and comes out alike. */
function inOrderOf<T>(earlier: T[], items: T[], keyOf: (item: T) => string): T[] {
  const places = new Map(earlier.map((item, place) => [keyOf(item), place]));
  const placeOf = (item: T) => places.get(keyOf(item)) ?? earlier.length;
  return items.toSorted((a, b) => placeOf(a) - placeOf(b));
}

/** Lays a map out again only when it gains a box or a line, or when the user has asked for other ones. */
export function useDrawing(map: MapReply, viewport: () => Size): UseQueryResult<MapDrawing> {
  const { question } = map;
  const hasList = map.highlights.links.length > 0;
  const sketch = useMemo(() => sketchOf(map), [map]);
  const [plan, setPlan] = useState<Plan>({ sketch, question, serves: question, hasList });
  const drawing = useQuery({
    queryKey: ['drawing', plan.sketch, plan.question, plan.flow],
    queryFn: async ({ signal }) => ({
      ...(await layOutInWorker({ ...plan.sketch, flow: plan.flow, viewport: viewport() }, signal)),
      question: plan.question,
    }),
    placeholderData: keepPreviousData,
    structuralSharing: false,
  });

  const [planned, wanted] = [new Set(partsOf(plan.sketch)), partsOf(sketch)];
  const fits = wanted.every((part) => planned.has(part));
  if (question !== plan.serves) {
    const isSame = fits && wanted.length === planned.size && hasList === plan.hasList;
    setPlan(isSame ? { ...plan, serves: question } : { sketch, question, serves: question, hasList });
  } else if (!fits && !drawing.isFetching) {
    const boxes = inOrderOf(plan.sketch.boxes, sketch.boxes, ({ id }) => id);
    const lines = inOrderOf(plan.sketch.lines, sketch.lines, lineKey);
    setPlan({ ...plan, sketch: { boxes, lines }, flow: drawing.data?.flow });
  }
  return drawing;
}

// A worker each time, because ending it is the only way to stop a layout that is no longer wanted.
function layOutInWorker(request: LayoutRequest, signal: AbortSignal): Promise<Drawing> {
  const worker = new Worker(new URL('./layout-worker.ts', import.meta.url), { type: 'module' });
  return new Promise<Drawing>((resolve, reject) => {
    worker.addEventListener('message', ({ data }: MessageEvent<Drawing>) => resolve(data));
    worker.addEventListener('error', (event) => {
      event.preventDefault();
      reject(new Error('The graph could not be laid out. Try fewer activities, or the matrix.'));
    });
    signal.addEventListener('abort', () => reject(signal.reason));
    worker.postMessage(request);
  }).finally(() => worker.terminate());
}

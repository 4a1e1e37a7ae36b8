import { keepPreviousData, useQuery, type UseQueryResult } from '@tanstack/react-query';
import type { Drawing, LayoutRequest, Size, Sketch } from './drawing';

export function useDrawing(sketch: Sketch, viewport: () => Size): UseQueryResult<Drawing> {
  return useQuery({
    queryKey: ['drawing', sketch],
    queryFn: ({ signal }) => layOutInWorker({ ...sketch, viewport: viewport() }, signal),
    placeholderData: keepPreviousData,
  });
}

// A worker each time, because ending it is the only way to stop a layout that is no longer wanted.
function layOutInWorker(request: LayoutRequest, signal: AbortSignal): Promise<Drawing> {
  const worker = new Worker(new URL('./layout-worker.ts', import.meta.url), { type: 'module' });
  return new Promise<Drawing>((resolve, reject) => {
    worker.addEventListener('message', ({ data }: MessageEvent<Drawing>) => resolve(data));
    worker.addEventListener('error', (event) => {
      event.preventDefault();
      reject(new Error('The graph could not be laid out. Try fewer activities or paths.'));
    });
    signal.addEventListener('abort', () => reject(signal.reason));
    worker.postMessage(request);
  }).finally(() => worker.terminate());
}

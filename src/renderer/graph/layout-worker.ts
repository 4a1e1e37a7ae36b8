import type { LayoutRequest } from './drawing';
import { layOut } from './layout';

addEventListener('message', ({ data }: MessageEvent<LayoutRequest>) => postMessage(layOut(data)));

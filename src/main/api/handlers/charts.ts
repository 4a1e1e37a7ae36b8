import type { chartRequests } from '../../../shared/charts';
import type { Host } from '../../host/host';
import type { HandlersOf } from './types';

export function chartHandlers(_host: Host): HandlersOf<typeof chartRequests> {
  return {};
}

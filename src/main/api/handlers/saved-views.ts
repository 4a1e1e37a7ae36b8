import type { savedViewRequests } from '../../../shared/saved-views';
import type { Host } from '../../host/host';
import type { HandlersOf } from './types';

export function savedViewHandlers(_host: Host): HandlersOf<typeof savedViewRequests> {
  return {};
}

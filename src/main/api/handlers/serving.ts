import type { servingRequests } from '../../../shared/serving';
import type { Host } from '../../host/host';
import type { HandlersOf } from './types';

export function servingHandlers(_host: Host): HandlersOf<typeof servingRequests> {
  return {};
}

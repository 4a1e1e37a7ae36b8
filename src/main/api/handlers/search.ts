import type { searchRequests } from '../../../shared/search';
import type { Host } from '../../host/host';
import type { HandlersOf } from './types';

export function searchHandlers(_host: Host): HandlersOf<typeof searchRequests> {
  return {};
}

import type { annotationRequests } from '../../../shared/annotations';
import type { Host } from '../../host/host';
import type { HandlersOf } from './types';

export function annotationHandlers(_host: Host): HandlersOf<typeof annotationRequests> {
  return {};
}

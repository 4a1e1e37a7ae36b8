import type { sourceRequests } from '../../../shared/sources';
import type { Host } from '../../host/host';
import type { HandlersOf } from './types';

export function sourceHandlers(_host: Host): HandlersOf<typeof sourceRequests> {
  return { follow: () => Promise.reject(new Error('No source can be followed.')) };
}
